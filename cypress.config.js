import { defineConfig } from "cypress";

// The defaults suit `npm start`. For a deployment, set CYPRESS_BASE_URL and the values in `expose`.
export default defineConfig({
  allowCypressEnv: false,
  expose: { ehrName: "the demo EHR", patientName: "Avery Synthetic" },
  // The journey crosses from the app to the EHR's sign-in and back.
  chromeWebSecurity: false,
  e2e: { baseUrl: "http://localhost:3000", supportFile: false },
});
