import { z } from 'zod';

export const { object } = z;
export const natural = z.int().nonnegative();
export const name = z.string().optional().catch(undefined);
export const number = z.number().optional();
export const numbers = (length: number) => z.array(z.number()).length(length).optional();
export const list = <T extends z.ZodType>(item: T) => z.array(item).default(() => []);
/** Extensions that are not in `shape` stay, so that they can be reported. */
export const extensions = <T extends z.ZodRawShape>(shape: T) => z.looseObject(shape).partial().optional();

/** Makes the schema of an index into the named top-level array. */
export type Reference = (array: string) => z.ZodNumber;
