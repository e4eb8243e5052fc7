// Every script's letters. The Latin ones are also declared below, so that they load before the first layout.
import "@fontsource-variable/inter";
import "@fontsource-variable/jetbrains-mono";
import localFont from "next/font/local";

const sansLatin = localFont({
  src: "../node_modules/@fontsource-variable/inter/files/inter-latin-wght-normal.woff2",
  weight: "100 900",
  variable: "--font-sans-latin",
  adjustFontFallback: false,
});

const monoLatin = localFont({
  src: "../node_modules/@fontsource-variable/jetbrains-mono/files/jetbrains-mono-latin-wght-normal.woff2",
  weight: "100 800",
  variable: "--font-mono-latin",
  adjustFontFallback: false,
});

export const fontClasses = `${sansLatin.variable} ${monoLatin.variable}`;
