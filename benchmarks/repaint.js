// The part of repaint.py that runs in JupyterLab's page.

const REPEATS = 31
const RETRAINING = ['corpus', 'architecture', 'window m', 'dimension N', 'learning rate η', 'seed']
const NO_REPAINT = ['read from', 'save as', 'vectors']
const WIDGET_VIEW = 'application/vnd.jupyter.widget-view+json'
const CONTROLS = '.widget-slider, .widget-dropdown, .widget-text, .widget-textarea'

const pause = milliseconds => new Promise(done => setTimeout(done, milliseconds))
const button = (panel, name) => [...panel.querySelectorAll('button')].find(b => b.textContent == name)

async function eventually(test) {
    for (let tries = 0; !test(); tries++) {
        if (tries > 600) throw new Error('never: ' + test)
        await pause(100)
    }
}

async function look(element) {
    element.scrollIntoView({block: 'nearest'})
    await pause(100)
}

// Moves a control one notch. Answers with the milliseconds until the changed picture has been
// decoded and painted, and until the picture no longer says that it is training.
async function move(control, forwards) {
    const root = control.closest('.w2v-panel, .widget-interact'), screen = root.lastElementChild
    const painted = () => new Promise(done => requestAnimationFrame(
        () => scheduler.postTask(done, {priority: 'user-blocking'})  // the task after the frame
    ))
    const until = test => new Promise((done, fail) => {
        const watcher = new MutationObserver(() => test() && (watcher.disconnect(), done()))
        watcher.observe(screen, {childList: true, subtree: true, attributes: true})
        setTimeout(() => fail(new Error('no repaint: ' + control.innerText)), 20000)
    })
    const source = () => screen.querySelector('img')?.src
    const old = source(), isReference = root.matches('.widget-interact')
    await pause(100 + 17 * Math.random())  // so that it falls anywhere between two frames
    const changed = until(() => !isReference || (source() && source() != old))
    const start = performance.now()
    const handle = control.querySelector('.noUi-handle'), menu = control.querySelector('select')
    const box = control.querySelector('input[type=text], textarea')
    if (handle) {
        const atEnd = +handle.ariaValueNow == +handle.ariaValueMax
        const key = (forwards && !atEnd) || +handle.ariaValueNow == +handle.ariaValueMin
        handle.dispatchEvent(new KeyboardEvent('keydown', {key: key ? 'ArrowRight' : 'ArrowLeft'}))
    } else if (menu) {
        menu.selectedIndex = (menu.selectedIndex + (forwards ? 1 : menu.length - 1)) % menu.length
        menu.dispatchEvent(new Event('change', {bubbles: true}))
    } else if (box) {
        const last = box.value.split(' ').pop(), other = last == 'ships' ? 'war' : 'ships'
        if (forwards) box.dataset.usual = box.value
        box.value = forwards ? box.value.slice(0, -last.length) + other : box.dataset.usual
        for (const name of ['input', 'change']) box.dispatchEvent(new Event(name, {bubbles: true}))
    } else {
        control.click()
    }
    await changed
    await Promise.all([...screen.querySelectorAll('img')].map(i => i.decode().catch(() => {})))
    await painted()
    const first = performance.now() - start
    const done = () => !screen.textContent.includes('Training…')
    if (!done()) await until(done)
    return [first, performance.now() - start]
}

async function medians(there, back = there) {
    const times = []
    for (let n = 0; n <= REPEATS; n++) times.push(await move(n % 2 ? back : there, n % 2 == 0))
    const median = column => times.slice(1).map(t => t[column]).sort((a, b) => a - b)[REPEATS >> 1]
    return [median(0), median(1)]
}

// [control, kind of picture, first frame, finished] for each control on show.
async function timePanel(panel) {
    const rows = [], isChart = () => panel.querySelector('.w2v-chart')
    if (button(panel, 'Train')) {  // the workbench has its map only then
        button(panel, 'Train').click()
        await eventually(isChart)
    }
    await look(panel)
    const kind = isChart() ? 'chart' : 'diagram', retrains = panel.innerText.includes('Epoch')
    for (const control of panel.querySelectorAll(CONTROLS)) {
        await look(control)
        const label = control.querySelector('label').textContent
        const isPasteBox = label == 'text' && kind == 'chart'
        if (!control.checkVisibility() || NO_REPAINT.includes(label) || isPasteBox) continue
        const work = retrains && RETRAINING.includes(label) ? 'retrain' : kind
        rows.push([label, work, ...await medians(control)])
    }
    const pair = [button(panel, 'Next'), button(panel, 'Back')]
    if (pair[0]?.matches('.w2v-idle')) pair.reverse()
    if (pair[0]) rows.push(['Next, Back', 'diagram', ...await medians(...pair)])
    return rows
}

async function timeNotebook() {
    const notebook = () => window.jupyterapp?.shell.currentWidget
    await eventually(() => notebook()?.sessionContext?.session?.kernel?.status == 'idle')
    await jupyterapp.commands.execute('notebook:run-all-cells')
    const {content} = notebook(), rows = []
    for (const [index, cell] of content.widgets.entries()) {
        const outputs = cell.model.outputs?.toJSON() ?? []
        const count = outputs.filter(output => output.data?.[WIDGET_VIEW]).length
        if (!count) continue
        await content.scrollToItem(index)  // a cell is not drawn until it has been near the screen
        const panels = () => cell.node.querySelectorAll('.w2v-panel, .widget-interact')
        await eventually(() => panels().length == count)
        await pause(1000)
        for (const panel of panels()) rows.push(...await timePanel(panel))
    }
    return rows
}
