import { expect, it } from "vitest";
import { range, sum } from "../math/matrix";
import { randomSource } from "../math/random";
import { personCounter } from "./person-level";

const random = randomSource(3);
const variables = range(9).map((index) => ({ index, isNumber: index === 0 }));
const answers = () =>
  Float64Array.from(variables, ({ isNumber }) =>
    random() < 0.1 ? NaN : isNumber ? 60 * random() : Math.floor(4 * random() ** 2),
  );
const taking = (treated) => [1, treated, treated, 0, 0, 0];
const totalOf = (people) => range(6).map((i) => sum(people.map(({ taken }) => taken[i])));

it("finds the neighbors that a dense, standard-scaled one-hot matrix gives", () => {
  const people = range(400).map(() => ({ values: answers(), taken: taking(Number(random() < 0.2)) }));
  const ages = people.map(({ values }) => values[0]).filter(Number.isFinite);
  const oneHot = ([age, ...rest]) => [
    Number.isNaN(age) ? sum(ages) / ages.length : age,
    ...rest.flatMap((answer) => range(4).map((level) => Number(answer === level))),
  ];
  const matrix = people.map(({ values }) => oneHot(values));
  const variances = matrix[0].map((_, j) => {
    const mean = sum(matrix.map((row) => row[j])) / matrix.length;
    return sum(matrix.map((row) => (row[j] - mean) ** 2)) / matrix.length;
  });

  const countsFor = personCounter(people, variables);
  for (const values of range(30).map(answers)) {
    const point = oneHot(values);
    const nearest = people
      .map((person, i) => ({
        ...person,
        gap: sum(point.map((x, j) => (x - matrix[i][j]) ** 2 / variances[j])),
      }))
      .sort((a, b) => a.gap - b.gap);
    const reach = nearest.filter(({ taken }) => taken[1])[19].gap;
    expect(countsFor(values).network).toEqual(totalOf(nearest.filter(({ gap }) => gap <= reach)));
  }
});

it("gives each distinct profile its own cluster's counts, even with fewer profiles than clusters", () => {
  const people = range(90).map((i) => ({
    values: Float64Array.of(i % 3),
    taken: taking(Number(i % 3 === 2 || i === 0)),
  }));
  const countsFor = personCounter(people, [{ index: 0, isNumber: false }]);
  expect(range(3).map((level) => countsFor(Float64Array.of(level)).cluster.slice(0, 2))).toEqual([
    [30, 1],
    [30, 0],
    [30, 30],
  ]);
});
