// Bring each new message into view, and keep it there until the user next acts. simcord's page stays where it is.
const list = document.getElementById("channel-message-list");
let newest = 0n;
let following = false;

function follow() {
  const last = [...list.querySelectorAll(".channel-message")].at(-1);
  if (!last) return;
  const id = BigInt(last.dataset.messageId);
  following ||= id > newest;
  newest = id;
  if (following) last.scrollIntoView({ block: "end" });
}

new MutationObserver(() => requestAnimationFrame(follow)).observe(list, { childList: true });
new ResizeObserver(() => requestAnimationFrame(follow)).observe(list);
for (const kind of ["pointerdown", "keydown", "wheel"]) addEventListener(kind, () => (following = false), true);

// Draw command mentions in embeds, which simcord leaves as text. Tapping one begins that command.
const MENTION = /<(\/[a-z ]+):\d+>/;

function chip(command) {
  const drawn = Object.assign(document.createElement("span"), { className: "command-mention", textContent: command });
  drawn.addEventListener("click", () => {
    const box = document.getElementById("channel-composer-input");
    box.value = command;
    box.focus();
    box.dispatchEvent(new InputEvent("input", { bubbles: true }));
  });
  return drawn;
}

new MutationObserver(() => {
  const texts = document.createTreeWalker(list, NodeFilter.SHOW_TEXT);
  const found = [];
  while (texts.nextNode()) if (MENTION.test(texts.currentNode.data)) found.push(texts.currentNode);
  for (const text of found) text.replaceWith(...text.data.split(MENTION).map((part, at) => (at % 2 ? chip(part) : part)));
}).observe(list, { childList: true, subtree: true });
