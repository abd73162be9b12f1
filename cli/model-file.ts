import { type Model, parseModel } from "../lib/engine/network/model";
import { loadJson } from "./json-file";

export function loadModel(path: string): Promise<Model> {
  return loadJson(path, "model", parseModel);
}
