// A standalone launch, since Cypress can't follow a cross-site frame. The Playwright suite covers the EHR launch.
describe("launch", () => {
  const ehrName = String(Cypress.expose("ehrName"));
  const patientName = String(Cypress.expose("patientName"));

  it("signs in, picks a patient and shows a ranked assessment", () => {
    cy.visit("/");
    cy.contains("a", `Sign in to ${ehrName}`).click();
    // The demo EHR asks only for a patient. A site puts its own EHR's sign-in steps here.
    cy.contains("a, button", patientName).click();

    cy.location("pathname").should("match", /^\/chart\//);
    cy.contains("h1", patientName).should("be.visible");
    cy.contains("header", "MRN").should("be.visible");
    cy.contains("h2", "Symptom cluster").should("be.visible");
    for (const option of [
      "No prescription",
      "Antidepressant",
      "Antipsychotic",
      "Mood stabilizer",
      "Sedative-hypnotic",
    ]) {
      cy.contains("li", option).should("contain", "similar people").and("contain", "base rate");
    }

    cy.contains("button", "Sign out").click();
    cy.contains("h1", "You are signed out");
  });
});
