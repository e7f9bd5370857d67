import type { Adjacency } from '../core/adjacency.js';
import { type HamiltonianTask, solveHamiltonian } from '../solvers/tours/hamiltonian.js';
import type { JobKind } from './job-kind.js';

export const job: JobKind<HamiltonianTask> = (task, searcher) => () =>
  solveHamiltonian(searcher().adjacency?.() as Adjacency, task);
