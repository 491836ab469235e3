export const READ = 1
export const WRITE = 2
export const DELETE = 4
export const USE = 8
export const GUESS = 16

/** It stands in a path for the top of the work tree around the folder before it. */
export const TOP = ':'
