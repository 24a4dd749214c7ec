export type { ImportProgress } from './import-context';
export { importEnvironment, type EnvironmentImportOptions } from './import-environment';
export { ImportError } from './import-error';
export { importModels, importScene, type ModelImportOptions, type SceneImportOptions } from './import-models';
export type { ImportOptions } from './import-options';
export { importMaps } from './import-maps';
export { importProps } from './import-props';
