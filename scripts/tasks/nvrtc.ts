// Installs NVRTC, and prints the folder to set TESSERA_NVRTC to.
import { provideNvrtc } from '../setup/cuda';

export default function nvrtc(): void {
  console.log(provideNvrtc());
}
