import '@fontsource-variable/inter/wght.css';
import './styles/theme.css';
import './styles/widgets.css';
import './styles/shell.css';
import './styles/panels.css';
import './styles/look.css';
import './styles/import.css';
import './styles/statistics.css';
import './styles/overlays.css';
import { createRoot } from 'react-dom/client';
import { App } from './shell/App';
import { listenForPlainKeys } from './shell/plain-keys';
import { sceneArrived, stateArrived } from './store/window-store';

window.tessera.onState(stateArrived);
window.tessera.onScene(sceneArrived);
listenForPlainKeys();
createRoot(document.getElementById('root')!).render(<App />);
