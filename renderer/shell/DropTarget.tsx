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

    // Crossing from one element to the next enters the new one before it leaves the old.
    let depth = 0;
    onFileDrag('dragenter', () => setHovering(++depth > 0));
    onFileDrag('dragleave', () => setHovering(--depth > 0));
    onFileDrag('dragover', (event) => (event.dataTransfer!.dropEffect = 'copy'));
    onFileDrag('drop', (event) => {
      depth = 0;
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
