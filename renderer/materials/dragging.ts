// Dragging a material onto an object, in the viewport or in the outliner.
import type { DragEvent } from 'react';
import type { EditTarget } from '../../app/protocol/edit-requests';
import { edit } from '../store/scene-store';

export type MaterialSource = { id: string } | { preset: string };

const DRAG_TYPE = 'application/x-tessera-material';

let dragged: MaterialSource | null = null;

export function dragsMaterial(material: MaterialSource) {
  return {
    draggable: true,
    onDragStart({ dataTransfer }: DragEvent): void {
      dragged = material;
      dataTransfer.setData(DRAG_TYPE, '');
      dataTransfer.effectAllowed = 'copy';
    },
  };
}

export function takesMaterials(targetOf: (event: DragEvent) => EditTarget) {
  const isMaterial = ({ dataTransfer }: DragEvent) => dataTransfer.types.includes(DRAG_TYPE);
  return {
    onDragOver: (event: DragEvent) => isMaterial(event) && event.preventDefault(),
    onDrop(event: DragEvent): void {
      if (isMaterial(event) && dragged) edit({ type: 'give-material', material: dragged, target: targetOf(event) });
    },
  };
}
