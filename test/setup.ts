import { vi } from 'vitest';

// Files share a process. Each gets its own copies of the tests' helpers, which may add hooks as they load.
vi.resetModules();
