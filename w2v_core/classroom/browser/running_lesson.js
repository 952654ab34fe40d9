// Beside JupyterLite's notebook: runs a lesson on request, and looks after the learner's answers.
const run = new URL("../", location.href), here = new URL(location.href)
const askedToRun = here.searchParams.get("run") // the id of the cell to show, or ""
here.searchParams.delete("run") // a reload must be a way out of an endless loop
history.replaceState(null, "", here)

const until = test => new Promise(function look(done) {
    test() ? done(test()) : setTimeout(look, 50, done)
})
const addressOf = path => new URL(`notebooks/index.html?path=${encodeURIComponent(path)}`, run)
const pageOf = path => new URL(`../${encodeURIComponent(path.replace(/\.ipynb$/, ""))}.html`, run)

const bar = document.body.appendChild(document.createElement("nav"))
bar.id = "w2v-bar"
bar.innerHTML = `<style>
    * { animation: none !important } /* a spinner takes a processor from Python as it starts */
    #main { bottom: 44px !important }
    #w2v-bar { position: fixed; inset: auto 0 0; height: 43px; z-index: 9; display: flex; gap: 10px;
        align-items: center; padding: 0 10px; font: 13px/14px system-ui, sans-serif;
        border-top: 1px solid gray; background: var(--jp-layout-color1, white);
        color: var(--jp-ui-font-color1, black) }
    #w2v-bar [role=status] { flex: 1; max-height: 43px; overflow: auto; padding: 1px 0 }
    #w2v-bar a { text-decoration: underline } #w2v-bar button { min-height: 34px }
    @media (width > 800px) { #w2v-bar [role=status] span { display: block } }
    @media (width <= 800px) { /* the words get a row of their own */
        #main { bottom: 88px !important }
        #w2v-bar { padding-top: 44px; box-sizing: content-box; justify-content: space-between }
        #w2v-bar [role=status] { position: absolute; inset: 2px 10px auto }
    }
    </style><a href="../../index.html">All lessons</a>
    <span role="status"><span></span> <span></span></span>`
// Two places, so that news of Python never wipes out a warning about the learner's work.
const [ofPython, ofWork] = bar.querySelectorAll("[role=status] span")
const say = (text, place = ofPython) => place.textContent == text || (place.textContent = text)
const offer = (label, onclick) =>
    bar.append(Object.assign(document.createElement("button"), {textContent: label, onclick}))

say("Starting Python. The first visit takes longest.")
const versions = await fetch(new URL("versions.json", run), {cache: "no-cache"})
    .then(reply => reply.json()).catch(() => ({}))
const app = await until(() => window.jupyterapp)
const panel = await until(() => app.shell.currentWidget?.context && app.shell.currentWidget)
const {context, content: notebook} = panel
await context.ready

// Only an edit is saved. So a lesson that was merely run is always the site's newest.
const writing = () => JSON.stringify([...context.model.cells]
    .map(cell => [cell.type, cell.sharedModel.source]).filter(([, source]) => source))
const opened = writing()
let saved = opened, downloaded, failed = false, saving = Promise.resolve(), timer

const stateOfWork = () => {
    if (downloaded == writing()) {
        const blank = [...context.model.cells]
            .filter(cell => /^(YOUR ANSWER HERE)?$/.test(cell.sharedModel.source.trim()))
            .filter(cell => cell.type == "markdown" && cell.getMetadata("nbgrader")?.solution).length
        const answers = blank == 1 ? "answer is" : "answers are"
        return blank ? `Downloaded, but ${blank} written ${answers} still blank.` : "Downloaded."
    }
    if (failed) return "Your work could NOT be saved in this browser: download it now."
    if (downloaded) return "Changed since your download, and saved in this browser only."
    if (saved != opened) return "Saved in this browser only. Download it to keep it, or to hand it in."
    return "Edits are saved in this browser."
}
const report = () => say(stateOfWork(), ofWork)
report()

const save = () => saving = saving.then(async () => {
    const now = writing()
    if (now != saved) await context.save()
    saved = now
    context.model.dirty = writing() != saved
}).then(() => failed = false, () => failed = true).then(report)
context.model.contentChanged.connect(() => timer ??= setTimeout(() => (timer = null, save()), 300))
addEventListener("visibilitychange", save)

offer("Download my work", () => {
    const file = new Blob([JSON.stringify(context.model.toJSON(), null, 1)])
    const link = {href: URL.createObjectURL(file), download: context.path.split("/").pop()}
    Object.assign(document.createElement("a"), link).click()
    downloaded = writing()
    report()
})

const newest = versions[context.path]
if (newest && newest != context.model.getMetadata("w2v_version"))
    offer("Open the new version beside mine", async () => {
        const {contents} = app.serviceManager
        const path = context.path.replace(/\.ipynb$/, `_new_${newest.slice(0, 4)}.ipynb`)
        await contents.get(path, {content: false}).catch(async () => {
            const file = new URL(`files/${encodeURIComponent(context.path)}`, run)
            const content = await (await fetch(file, {cache: "no-cache"})).json()
            await contents.save(path, {type: "notebook", format: "json", content})
        })
        await save()
        location.href = addressOf(path)
    })

// A double click opens a cell of words without giving it the keyboard, so typing would run commands.
notebook.node.addEventListener("dblclick", () => requestAnimationFrame(() => {
    if (notebook.activeCell?.rendered === false) notebook.activeCell.editor?.focus()
}))

// A link to another lesson leads to its page, which says how that one can be run.
addEventListener("click", async event => {
    const link = event.target.closest?.(".jp-RenderedMarkdown a[href]")
    const [, name, anchor] = link?.href.match(/([^/]+\.ipynb)(?:\?[^#]*)?(#.*)?$/) ?? []
    if (name && link.origin == location.origin && decodeURIComponent(name) in versions) {
        event.preventDefault()
        event.stopPropagation()
        await save()
        location.href = pageOf(decodeURIComponent(name)) + (anchor ?? "")
    }
}, true)

const overdue = setTimeout(say, 90_000, "Python has still not started. Check your connection, or reload.")
await panel.sessionContext.ready
await until(() => panel.sessionContext.session?.kernel).then(kernel => kernel.info)
clearTimeout(overdue)
let rest = ""
if (askedToRun != null) {
    say("Running the lesson… If it seems stuck, reload.")
    // While a cell runs no slider can answer, so a slow part is left for the learner to start.
    const cells = [...context.model.cells]
    const slow = cells.findIndex(cell => cell.getMetadata("tags")?.includes("slow-in-browser"))
    if (slow >= 0) [notebook.activeCellIndex, rest] = [slow, ", as far as the lesson's slow part"]
    const finished = app.commands.execute(`notebook:run-all-${slow >= 0 ? "above" : "cells"}`)
    notebook.activeCellIndex = Math.max(cells.findIndex(cell => cell.id == askedToRun), 0)
    notebook.deselectAll()
    notebook.scrollToItem(notebook.activeCellIndex, "start")
    await finished
}
const state = askedToRun == null ? ", but nothing has run yet: choose Run → Run All Cells" : rest
say(`Ready${state}.`)
panel.sessionContext.iopubMessage.connect((_, {header}) => {
    if (header.msg_type == "execute_input") say("Ready.") // the learner has run a cell
})
