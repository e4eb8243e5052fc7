import { indexWords } from "@/lib/filter/word-index";
import { defineTask } from "./define";

export default defineTask(indexWords);
