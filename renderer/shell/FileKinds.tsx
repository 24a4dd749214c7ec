import { Box, Cloud, Grip, Images, SunMedium } from 'lucide-react';

/** What can be dropped. */
export function FileKinds({ areFilesMissing = false }: { areFilesMissing?: boolean }) {
  return (
    <ul className="file-kinds">
      <li>
        <Box /> <strong>Models</strong> glTF, USD, FBX, OBJ, PLY, STL; a zip, a folder or a project too
      </li>
      <li>
        <Grip /> <strong>Point clouds</strong> LAS, LAZ, PLY, PTS, XYZ, CSV
      </li>
      <li>
        <Cloud /> <strong>Hair and volumes</strong> HAIR, VDB, NVDB
      </li>
      <li>
        <SunMedium /> <strong>An HDRI to light them</strong> .hdr or .exr
      </li>
      {areFilesMissing && (
        <li>
          <Images /> <strong>The missing files</strong> or a folder that holds them
        </li>
      )}
    </ul>
  );
}
