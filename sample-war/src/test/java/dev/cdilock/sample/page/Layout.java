package dev.cdilock.sample.page;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.util.List;

/** What must hold of the page at every width, in light and in dark. */
final class Layout {
    /** Returns the texts that are not drawn, stick out of the window, or are too faint to read. */
    private static final String FLAWS = """
            const luminance = colour => colour.match(/[\\d.]+/g).slice(0, 3).map(value => value / 255)
              .map(value => (value <= 0.04045 ? value / 12.92 : ((value + 0.055) / 1.055) ** 2.4))
              .reduce((sum, value, index) => sum + value * [0.2126, 0.7152, 0.0722][index], 0.05);
            const ground = node => {
              const colour = getComputedStyle(node).backgroundColor;
              return colour === 'rgba(0, 0, 0, 0)' ? ground(node.parentElement) : colour;
            };
            return [...document.querySelectorAll('body :not(option, noscript)')]
              .filter(node => !node.closest('[hidden]'))
              .filter(node => [...node.childNodes].some(child => child.nodeType === 3 && child.data.trim()))
              .filter(node => {
                const box = node.getBoundingClientRect();
                const ratio = luminance(getComputedStyle(node).color) / luminance(ground(node));
                return !node.checkVisibility() || !box.width || box.left < 0 || box.right > arguments[0]
                  || Math.max(ratio, 1 / ratio) < 4.5 || (node.matches('button') && box.height < 44);
              })
              .map(node => node.textContent).join('|');""";

    private Layout() {}

    /** Checks each view, and then hands its name on. */
    static void check(Page page, View then) throws IOException {
        for (String scheme : List.of("dark", "light")) {
            page.browser().prefer(scheme);
            assertThat(page.script("return getComputedStyle(document.body).backgroundColor.match(/\\d+/)[0] < 128"))
                    .isEqualTo(scheme.equals("dark"));
            for (int width : List.of(375, 820, 1280)) {
                page.resize(width, 900);
                assertThat(page.script(FLAWS, width))
                        .as("%s at %d px", scheme, width)
                        .isEqualTo("");
                assertThat(page.script("return document.documentElement.scrollWidth"))
                        .isEqualTo((long) width);
                then.visit(width + "-" + scheme);
            }
        }
    }

    interface View {
        void visit(String name) throws IOException;
    }
}
