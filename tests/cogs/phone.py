"""The channel as the demo shows it, measured in Chromium."""

from contextlib import asynccontextmanager

from tests.rig.browser import PATIENCE_MS, PHONE

WIDTHS = (360, 390)


class Phone:
    def __init__(self, page):
        self.page = page

    def card(self, chat):
        return self.page.locator(f'[data-message-id="{chat.message.id}"] .component-container')

    async def resize(self, width):
        await self.page.set_viewport_size({**PHONE, "width": width})
        # The demo follows the window a moment later.
        await self.page.wait_for_function(
            "width => document.querySelector('[role=log]').offsetWidth === width", arg=width
        )

    async def buttons(self, chat):
        """The message's height, and each button's box from the message's top left corner."""
        return await self.card(chat).evaluate("""async card => {
            await document.fonts.ready;
            const {x, y, height} = card.closest('article').getBoundingClientRect();
            const buttons = [...card.querySelectorAll('.component-button')].map(button => {
                const box = button.getBoundingClientRect();
                return {
                    label: button.textContent, enabled: !button.disabled,
                    left: box.left - x, right: box.right - x,
                    top: box.top - y, bottom: box.bottom - y,
                };
            });
            return [height, buttons];
        }""")

    async def heights(self, chat, lines):
        """How many rows of text each line of markdown would take in this message's card."""
        return await self.card(chat).evaluate(
            """async (card, lines) => {
            const block = [...card.querySelectorAll('.text-display')].at(-1);
            const probes = lines.map(line => {
                const [, mark, text] = line.match(/^(### |-# |)(.*)/s);
                const probe = document.createElement(mark === '### ' ? 'h3' : 'p');
                probe.className = mark === '-# ' ? 'markdown-subtext' : '';
                probe.innerHTML = text
                    .replace(/\\*\\*(.*?)\\*\\*/g, '<strong>$1</strong>')
                    .replace(/\\p{Extended_Pictographic}/gu, '<span class=unicode-emoji>$&</span>');
                return block.appendChild(probe);
            });
            block.offsetHeight;
            await document.fonts.ready;
            const rowHeight = probe => parseFloat(getComputedStyle(probe).lineHeight);
            return probes.map(probe => Math.round(probe.offsetHeight / rowHeight(probe)));
        }""",
            lines,
        )


@asynccontextmanager
async def phone_of(world, browser, viewer):
    async with world.env.preview(world.channel, viewers=[viewer], layout="channel") as preview:
        page = await browser.new_page(viewport=PHONE)
        page.set_default_timeout(PATIENCE_MS)
        await page.goto(preview.url)
        await page.wait_for_function("() => window.simcordPreview?.ready")
        yield Phone(page)
        await page.close()
