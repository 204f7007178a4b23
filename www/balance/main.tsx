// The balance page's script.

import { render } from "preact";
import { App } from "./App.tsx";
import styles from "./balance.css";

const sheet = new CSSStyleSheet();
sheet.replaceSync(styles);
document.adoptedStyleSheets = [sheet];

const host = document.getElementById("balance") as HTMLElement;
host.replaceChildren();
render(<App />, host);
