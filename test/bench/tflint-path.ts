// Installs tflint unless it is there, and prints its path.
import { ensureTflint } from "../../scripts/tools/ensure-tflint";

void ensureTflint().then(console.log);
