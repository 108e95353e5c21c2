/** Holds the CSS to the oldest browsers that we support. */

const browsers = ["safari 15.4", "ios_saf 15.4", "chrome 100"];

// A page does as well without these. Each list has them under its own names.
const harmless = {
  mdn: [
    "at-rules.media.forced-colors",
    "at-rules.page",
    // It is reported for grids too, where it works.
    "properties.align-content.flex_context.start_end",
    "properties.forced-color-adjust",
    "properties.resize",
    "properties.scrollbar-width",
  ],
  caniuse: ["css-paged-media", "css-resize", "css-scrollbar", "css-touch-action"],
};

export default {
  // One goes by MDN's data and the other by caniuse's, and each misses features that the other knows.
  plugins: ["stylelint-browser-compat", "stylelint-no-unsupported-browser-features"],
  reportNeedlessDisables: true,
  reportDescriptionlessDisables: true,
  rules: {
    "plugin/browser-compat": [true, { browserslist: browsers, allow: { features: harmless.mdn, partialImplementation: true } }],
    "plugin/no-unsupported-browser-features": [true, { browsers, ignore: harmless.caniuse, ignorePartialSupport: true }],
    // Neither knows these values.
    "declaration-property-value-disallowed-list": [
      { content: [/["')]\s*\/\s*["']/], "/^overflow/": [/\bclip\b/] },
      { message: (property, value) => `"${property}: ${value}" is not supported in Safari 15.4` },
    ],
  },
};
