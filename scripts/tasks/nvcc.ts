// Installs the CUDA compiler, and prints the folder to add to PATH.
import { provideNvcc } from '../setup/cuda';

export default function nvcc(): void {
  console.log(provideNvcc());
}
