/** In `assets/hdri`, as `NAME.exr`. Projects name them, so none may ever go. */
export const BUNDLED_LIGHTS = [
  'apartment',
  'city',
  'dawn',
  'forest',
  'lobby',
  'night',
  'park',
  'sunset',
  'warehouse',
  'workshop',
];
