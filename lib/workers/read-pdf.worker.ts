import { extractText, getDocumentProxy } from "unpdf";
import { ImportError, messageOf } from "@/lib/model/errors";
import { packagePath } from "@/lib/runtime/paths";
import { defineTask } from "./define";

export default defineTask(async ({ name, bytes }: { name: string; bytes: Uint8Array }) => {
  try {
    const document = await getDocumentProxy(new Uint8Array(bytes), {
      verbosity: 0,
      // Without these maps, much Japanese, Chinese and Korean text would be dropped with no error.
      cMapUrl: `${packagePath("dist", "cmaps")}/`,
      cMapPacked: true,
    });
    const { text: pages } = await extractText(document).finally(() => document.loadingTask.destroy());
    return pages.join("\n\n");
  } catch (error) {
    throw new ImportError(`${name} could not be read as a PDF: ${messageOf(error)}`);
  }
});
