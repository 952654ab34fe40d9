// What a live panel asks of its page. Where this does not run, the panel still works.

if (!customElements.get("w2v-picture")) {
    // JupyterLab takes a key on a control for a command: ↓ leaves the cell, and "dd" deletes it.
    // This attribute is its way of letting a key through. Shift + Enter, Ctrl + S and Esc stay
    // commands.
    addEventListener("keydown", event => {
        const isCommand = event.ctrlKey || event.metaKey || event.key == "Escape"
            || (event.shiftKey && event.key == "Enter")
        if (event.target.matches?.(".w2v-panel *"))
            event.target.toggleAttribute("data-lm-suppress-shortcuts", !isCommand)
    }, true)

    // Enter in such an entry presses the button after it, whether or not the entry has changed.
    // It waits for the key's release, by which time any change has been sent.
    let entered
    addEventListener("keydown", ({key, isComposing, target}) => {
        entered = key == "Enter" && !isComposing && target
    }, true)
    addEventListener("keyup", ({key, target}) => {
        if (key != "Enter" || target != entered || !target.matches(".w2v-submits input")) return
        const all = [...document.querySelectorAll(".w2v-submits input, .w2v-submit")]
        all[all.indexOf(target) + 1].click()
    }, true)

    // The kernel replaces an upload button after each use, and its row is then built anew.
    addEventListener("click", ({target}) => {
        const used = target.closest?.(".w2v-panel button"), row = used?.parentElement
        if (!row?.querySelector(".widget-upload")) return
        const place = [...row.children].indexOf(used)
        new MutationObserver((_, observer) => {
            if (used.isConnected || !row.children[place]?.matches("button")) return
            observer.disconnect()
            if (document.activeElement == document.body) row.children[place].focus()
        }).observe(row, {childList: true})
    }, true)

    // Make `old` equal to `fresh`, and touch only what differs.
    const update = (old, fresh) => {
        if (old.nodeName != fresh.nodeName) return old.replaceWith(fresh)
        if (old.isEqualNode(fresh)) return
        if (!old.tagName) return void (old.data = fresh.data)
        for (const name of old.getAttributeNames())
            if (!fresh.hasAttribute(name)) old.removeAttribute(name)
        for (const name of fresh.getAttributeNames()) {
            const value = fresh.getAttribute(name)
            if (old.getAttribute(name) !== value) old.setAttribute(name, value)
        }
        for (let was = old.firstChild, now = fresh.firstChild; was || now;) {
            const wasNext = was?.nextSibling, nowNext = now?.nextSibling
            if (was && now) update(was, now)
            else if (now) old.append(now)
            else was.remove()
            was = wasNext
            now = nowNext
        }
    }

    // An HTML widget throws away all that it shows, and the browser lays it out anew. So a picture
    // that arrives moves out of the widget's way, and each later one only updates it.
    customElements.define("w2v-picture", class extends HTMLElement {
        connectedCallback() {
            const screen = this.closest(".w2v-screen"), fresh = this.firstElementChild
            if (!screen || !fresh) return
            const old = screen.querySelector(":scope > .w2v-drawn")
            old ? update(old, fresh) : screen.append(fresh)
            this.parentElement.style.display = "none"
            this.replaceChildren()
        }
    })
}
