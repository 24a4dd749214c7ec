// The way back from the ids of app/import/names.ts to names.

export const stepsOf = (id: string): string[] => id.split('/').filter((step) => step !== '');

/** 2 for "name#2". */
export const ordinalOf = (step: string): number => Number(/#(\d+)/.exec(step)?.[1] ?? 1);

/** "a%2Fb#2" is "a/b", "[chair.obj]" is "chair.obj", and "leg[copy 1]" is "leg (copy 1)". */
export function nameOf(step: string): string {
  return step
    .replace(/^\[([^[]*)\]/, '$1')
    .replace(/#\d+/, '')
    .replace(/\s*\[([^[\]]*)\]/g, ' ($1)')
    .replace(/%(2F|23|5B|25)/g, decodeURIComponent);
}
