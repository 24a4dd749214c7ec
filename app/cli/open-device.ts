import type { NativeTracer, TracerOptions } from '../engine/addon';
import { loadAddon } from '../engine/load-addon';
import { openTracer } from '../engine/open-tracer';
import { INSTALL_DIRECTORY } from './install-directory';

export const openDevice = (options: TracerOptions): NativeTracer => openTracer(loadAddon(INSTALL_DIRECTORY), options);
