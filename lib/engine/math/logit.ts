export function sigmoid(logOdds: number): number {
  return 1 / (1 + Math.exp(-logOdds));
}

export function logit(share: number): number {
  return Math.log(share / (1 - share));
}

/** The negative log likelihood of `target` at these log odds, in a form that cannot overflow. */
export function logLoss(logOdds: number, target: number): number {
  return Math.max(logOdds, 0) + Math.log1p(Math.exp(-Math.abs(logOdds))) - target * logOdds;
}
