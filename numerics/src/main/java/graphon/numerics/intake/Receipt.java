package graphon.numerics.intake;

/** The answer to a batch or a flush: what became of its own readings, and of all so far. */
public record Receipt(Counts own, Counts total) {}
