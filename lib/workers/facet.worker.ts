import { facetOf } from "@/lib/filter/buckets";
import { defineTask } from "./define";

export default defineTask(facetOf);
