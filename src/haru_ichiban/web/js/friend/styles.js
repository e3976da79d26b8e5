// Importing this loads the styles that only play by link needs.

import { loadStyles } from "../dom.js";

await loadStyles("friend");
