export function sigmoid(logOdds: number): number {
  return 1 / (1 + Math.exp(-logOdds));
}

export function logit(share: number): number {
  return Math.log(share / (1 - share));
}
