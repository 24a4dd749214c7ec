import { Box, SunMedium } from 'lucide-react';
import { useEffect, useState } from 'react';

/** Takes files dropped anywhere on the window, and says what they will do while they hover. */
export function DropTarget() {
  const [hovering, setHovering] = useState(false);

  useEffect(() => {
    const listening = new AbortController();
    const onFileDrag = (type: 'dragenter' | 'dragover' | 'dragleave' | 'drop', handle: (event: DragEvent) => void) =>
      window.addEventListener(
        type,
        (event) => {
          if (!event.dataTransfer?.types.includes('Files')) return;
          event.preventDefault();
          handle(event);
        },
        { signal: listening.signal },
      );

    onFileDrag('dragenter', () => setHovering(true));
    // With a related target, the files have only crossed to another element.
    onFileDrag('dragleave', ({ relatedTarget }) => setHovering(relatedTarget !== null));
    onFileDrag('dragover', (event) => (event.dataTransfer!.dropEffect = 'copy'));
    onFileDrag('drop', (event) => {
      setHovering(false);
      void window.tessera.openFiles([...event.dataTransfer!.files]);
    });
    return () => listening.abort();
  }, []);

  if (!hovering) return null;
  return (
    <div className="veil drop-target">
      <h2>Drop to open</h2>
      <ul>
        <li>
          <Box /> <strong>A model</strong> .gltf or .glb
        </li>
        <li>
          <SunMedium /> <strong>An HDRI to light it</strong> .hdr or .exr
        </li>
      </ul>
    </div>
  );
}
