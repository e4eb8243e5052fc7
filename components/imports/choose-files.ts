import { toast } from "sonner";
import { bundleRunFiles, groupRunFiles } from "@/lib/formats/agentdojo/bundle";
import { isHiddenName, isLogName, withoutMergedShards } from "@/lib/model/log-names";
import { startUploads, type ChosenFile } from "./uploads";

async function importChosen(files: ChosenFile[]): Promise<void> {
  if (files.length === 0) toast("No logs were found there.");
  const uploads: ChosenFile[] = [];
  const logs = withoutMergedShards(files, ({ name }) => name);
  for (const group of groupRunFiles(logs, ({ name }) => name)) uploads.push(...(await bundleRunFiles(group)));
  startUploads(uploads);
}

/** Opens the browser's file picker, and imports what is picked. */
export function chooseFiles({ folder = false } = {}): void {
  const input = Object.assign(document.createElement("input"), {
    type: "file",
    multiple: true,
    webkitdirectory: folder,
  });
  input.onchange = () => {
    const files = [...(input.files ?? [])].map((file) => ({
      file,
      name: file.webkitRelativePath || file.name,
      wasFound: folder,
    }));
    void importChosen(
      files.filter(
        ({ file, name }) => !folder || (isLogName(file.name) && !name.split("/").slice(1).some(isHiddenName)),
      ),
    );
  };
  input.click();
}

export async function importDropped({ items }: DataTransfer): Promise<void> {
  // The items can be read only while the drop event lasts.
  const dropped = [...items].map((item) => ({ entry: item.webkitGetAsEntry(), file: item.getAsFile() }));
  const found = dropped.map(({ entry, file }) =>
    entry?.isDirectory ? logsIn(entry) : file ? [{ file, name: file.name }] : [],
  );
  await importChosen((await Promise.all(found)).flat());
}

async function logsIn(entry: FileSystemEntry): Promise<ChosenFile[]> {
  if (entry.isFile) {
    if (!isLogName(entry.name)) return [];
    const file = await new Promise<File>((resolve, reject) => (entry as FileSystemFileEntry).file(resolve, reject));
    return [{ file, name: entry.fullPath.slice(1), wasFound: true }];
  }
  const reader = (entry as FileSystemDirectoryEntry).createReader();
  const children: FileSystemEntry[] = [];
  // A reader gives a hundred entries at a time.
  for (
    let batch;
    (batch = await new Promise<FileSystemEntry[]>((resolve, reject) => reader.readEntries(resolve, reject))).length;
  ) {
    children.push(...batch);
  }
  return (await Promise.all(children.filter(({ name }) => !isHiddenName(name)).map(logsIn))).flat();
}
