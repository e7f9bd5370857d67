import type { Adjacency } from '../../core/structures/adjacency.js';
import { type HamiltonianTask, solveHamiltonian } from '../../solvers/tsp/hamiltonian.js';
import type { JobKind } from '../job-kind.js';

export const job: JobKind<HamiltonianTask> = (task, searcher) => () =>
  solveHamiltonian(searcher().adjacency?.() as Adjacency, task);
