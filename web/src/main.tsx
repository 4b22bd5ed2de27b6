import { render } from "preact";

import { App } from "./app.ts";
import { listen } from "./view/inputs.ts";
import { Page } from "./view/page.tsx";
import { Stage } from "./view/stage.ts";

const app = new App();
const stage = new Stage(app);
let isDue = false;

/** Many changes in a row are drawn once. */
function redraw(): void {
  document.body.ariaBusy = String(app.answers.isBusy || app.isReading);
  if (isDue) return;
  isDue = true;
  queueMicrotask(() => {
    isDue = false;
    stage.show();
    render(<Page app={app} stage={stage} />, document.body);
  });
}

app.onChange = redraw;
listen(app);
void app.start();
// Without it the page still works offline, until it is reloaded.
navigator.serviceWorker?.register("offline.js").catch(() => {});
