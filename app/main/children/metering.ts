import type { RenderSettings } from '../../document/document';
import { changeSettings, editDocument, liveViewOf, type MainStore } from '../state/store';
import { despiteFaults, ignoreExit } from './engine-child';
import type { EngineSupervisor } from './engine-supervisor';

/** Sets the exposure from the light. */
export async function meter(store: MainStore, supervisor: EngineSupervisor): Promise<void> {
  if (!store.getState().content) return;
  const meteredStops = await despiteFaults(
    () => supervisor.ready(),
    (engine) => engine.call('meter', liveViewOf(store.getState())),
  );
  const { settings } = store.getState().document;
  editDocument(store, { meteredStops, settings: { ...settings, exposureStops: meteredStops } });
}

/** Makes a change of the user's, and meters again after a switch that can change the light by many stops. */
export function changeAndMeter(store: MainStore, supervisor: EngineSupervisor, change: Partial<RenderSettings>): void {
  const before = store.getState().document.settings;
  changeSettings(store, change);
  const { fileLights, sky } = store.getState().document.settings;
  if (fileLights !== before.fileLights || sky !== before.sky) meter(store, supervisor).catch(ignoreExit);
}
