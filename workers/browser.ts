// `wayfleet/worker`: the build makes one script of this, with the whole engine in it.
import * as engine from '../src/planner/engine.js';
import { offer } from './whole-script.js';

offer(engine);
