import type { z } from "zod";
import { clip } from "@/lib/model/text";
import type { MediaPart } from "@/lib/model/trace";
import type { Path } from "./excerpt";
import type * as shapes from "./shapes/content";

export type MediaView = z.infer<typeof shapes.media>;

const dataUri = /^data:([\w.+-]+\/[\w.+-]+)(?:;[\w.=+-]+)*?;base64,/i;
/** Types that cannot hold script or refer to other addresses. SVG, HTML and PDF can. */
const playable =
  /^(image\/(png|jpe?g|gif|webp|avif|bmp)|audio\/(mpeg|mp3|(x-)?wav|ogg|flac|aac|mp4|webm)|video\/(mp4|mpeg|webm|quicktime))$/;

export function parseDataUri(text: string): { mediaType: string; base64: string } | null {
  const header = dataUri.exec(text.slice(0, 200));
  return header && { mediaType: header[1]!.toLowerCase(), base64: text.slice(header[0].length) };
}

export function isPlayable(mediaType: string): boolean {
  return playable.test(mediaType);
}

export function viewMedia(path: Path, { kind, name, source }: Omit<MediaPart, "type">): MediaView {
  const data = parseDataUri(source);
  if (data) {
    const bytes = Math.floor(data.base64.length * 0.75);
    return { kind, name, status: "embedded", path, mediaType: data.mediaType, bytes };
  }
  if (source === "" || source === "<base64-data-removed>") return { kind, name, status: "removed" };
  return { kind, name, status: "elsewhere", source: clip(source, 2000) };
}

/** For a text that is nothing but a data URI, as in a provider's request. */
export function mediaInText(path: Path, text: string): MediaView | null {
  const data = parseDataUri(text);
  if (!data || /\s/.test(text)) return null;
  const kind = (["image", "audio", "video"] as const).find((name) => data.mediaType.startsWith(name));
  return viewMedia(path, { kind: kind ?? "document", source: text });
}

/** The address, if it is a whole web address. Relative ones would lead into Evalens, and `javascript:` would run. */
export function webAddress(text: string): URL | null {
  return /^https?:\/\//i.test(text) && URL.canParse(text) ? new URL(text) : null;
}
