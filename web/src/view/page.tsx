// The whole page.

import type { JSX } from "preact";

import { Cards } from "./cards.tsx";
import { Dialogs, Welcome } from "./dialogs.tsx";
import { Header } from "./header.tsx";
import { Kinds, Picked } from "./kinds.tsx";
import { Levels } from "./levels.tsx";
import type { Props } from "./parts.tsx";
import { GameSettings, Jump } from "./settings.tsx";
import { Texts } from "./texts.tsx";
import { Pad, Toolbar } from "./toolbar.tsx";
import { Notes, Verdict } from "./verdict.tsx";

export function Page(props: Props): JSX.Element {
  const { app, stage } = props;
  const isEmpty = app.project.files.size === 0;
  const hold = (holder: HTMLElement | null) => void (holder && !holder.contains(stage.root) && holder.append(stage.root));
  return (
    <>
      <Header {...props} />
      {(isEmpty || app.history.isExample) && <Welcome app={app} isWhole={isEmpty} />}
      {!isEmpty && (
        <div id="project" class={app.mode}>
          <Levels {...props} />
          <Verdict {...props} />
          <main>
            <Toolbar {...props} />
            <div id="holder" ref={hold} />
            {app.play && <Pad play={app.play} />}
          </main>
          <aside>
            <Picked {...props} />
            <Jump {...props} />
            <Cards {...props} />
            <Notes {...props} />
            <GameSettings {...props} />
            <Kinds {...props} />
            <Texts {...props} />
          </aside>
        </div>
      )}
      <Notice {...props} />
      <Dialogs {...props} />
    </>
  );
}

function Notice({ app }: Props): JSX.Element {
  const { notice } = app;
  return (
    <div id="notices" role="alert">
      {app.storage.hasFailed && <p id="unsaved" class="error">This browser does not let the page keep your work, so a reload loses it. Download the legend to keep that.</p>}
      {notice && (
        <p id="notice" class={notice.isError ? "error" : ""}>
          <span>{notice.words}</span>
          {notice.offer && <button onClick={notice.offer[1]}>{notice.offer[0]}</button>}
          <button class="quiet" aria-label="Close" onClick={() => app.set({ notice: undefined })}>×</button>
        </p>
      )}
    </div>
  );
}
