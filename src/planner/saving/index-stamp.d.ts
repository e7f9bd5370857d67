// scripts/bundle.ts writes this module.

/** A hash of all the code that lays out maps and builds indexes. Saved indexes hold only for the same one. */
export declare const INDEX_STAMP: string;
