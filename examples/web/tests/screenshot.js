// Writes the README's picture.

import { fileURLToPath } from "node:url";
import { startSite } from "./site.js";

const path = fileURLToPath(new URL("../../../docs/web.png", import.meta.url));
const site = await startSite();
try {
  await site.visit("?game=wythoff&start=11.10&moves=11.9-10.8&hints=1", (page) => page.screenshot({ path }), {
    viewport: { width: 900, height: 720 },
  });
} finally {
  await site.close();
}
