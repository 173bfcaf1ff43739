# Bugs in the passes on buffers; see ../planted.cmake.

ordeal_plant(touch-the-view lower/lifetimes.c "lives[root->id]" "lives[op->operands[i]->id]")
ordeal_plant(drop-the-offset lower/linear.c "l->how.keeps_offset ? 0 : layout->offset" "0")
ordeal_plant(skip-second-walk lower/allreduce.c "remap(&l)" "(void)0")

# No audit can see these, only a run.
ordeal_plant(reuse-before-barrier lower/slots.c "if (life->is_among_threads)" "if (false)")
ordeal_plant(skip-last-thread lower/allreduce.c "ORD_MIN(half, count - half)"
             "ORD_MIN(half, count - half - 1)")
ordeal_plant(truncate-bf16 lower/bf16_compute.c "bias, 0x7FFF" "bias, 0")
