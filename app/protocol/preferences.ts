import { z } from 'zod';

export const NAVIGATIONS = ['tessera', 'blender', 'maya', 'keyshot'] as const;

const width = z.number().min(100).max(4000);

/** How the user likes the window. It outlasts a run, and is no part of a project. */
export const preferences = z.object({
  navigation: z.enum(NAVIGATIONS),
  /** Two fingers orbit, and only a pinch zooms. */
  trackpad: z.boolean(),
  outlinerWidth: width,
  panelsWidth: width,
});

export type Preferences = z.infer<typeof preferences>;

export const DEFAULT_PREFERENCES: Preferences = {
  navigation: 'tessera',
  trackpad: false,
  outlinerWidth: 232,
  panelsWidth: 332,
};
