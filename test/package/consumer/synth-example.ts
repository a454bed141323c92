// Synthesizes the example that the argument names, and prints what the checks found in it.
import type { App } from "cdktf";
import { NetworkReport } from "cdktf-aks-vnet";

import(`./examples/${process.argv[2]}.js`).then(({ app }: { app: App }) => {
  app.synth();
  console.log(JSON.stringify(NetworkReport.of(app).findings));
});
