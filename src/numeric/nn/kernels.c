/* A convolution is a matrix product whose right-hand rows are shifted views of its padded input, so two
 * register-tiled products serve all of them, forward and backward, with nothing unfolded or packed.
 * The vectors are the compiler's generic ones: eight floats, in whatever registers the machine has. */
#include "numeric/nn/kernels.h"

#define LANES 8
typedef float Vector __attribute__ ((vector_size (4 * LANES), aligned (4), may_alias));
typedef gint32 Mask __attribute__ ((vector_size (4 * LANES)));

#define AT(pointer) (*(Vector *) (pointer))
#define FIRST(count) ((Mask){ 0, 1, 2, 3, 4, 5, 6, 7 } < (gint32) (count))

/* The tiles fill the sixteen vector registers of AVX2. */
#define MIX_ROWS 6
#define MIX_COLUMNS (2 * LANES)
#define DOT_ROWS 4
#define DOT_WINDOWS 3

/* `rows` is a constant at each call, so that the sums stay in registers. */
VT_NN_INLINE void
mix_tile (int rows, float *out, gsize columns, const float *w, gsize row_step, gsize step, const float *x,
          const VtWindows *windows)
{
  Vector sums[MIX_ROWS][2] = { 0 };
  for (const guint32 *at = windows->offsets, *end = at + windows->count; at < end; at++, w += step) {
    Vector left = AT (x + *at), right = AT (x + *at + LANES);
    for (int i = 0; i < rows; i++) {
      sums[i][0] += w[i * row_step] * left;
      sums[i][1] += w[i * row_step] * right;
    }
  }
  gsize n = windows->lines * windows->width;
  for (int i = 0; i < rows; i++) {
    float *row = out + i * n, part[MIX_COLUMNS];
    if (columns == MIX_COLUMNS) {
      AT (row) += sums[i][0];
      AT (row + LANES) += sums[i][1];
      continue;
    }
    AT (part) = sums[i][0];
    AT (part + LANES) = sums[i][1];
    for (gsize j = 0; j < columns; j++)
      row[j] += part[j];
  }
}

/* Tiles are MIX_ROWS, 4 or 1 rows tall. Eight rows go as 4 + 4, which is faster than 6 + 1 + 1. */
VT_NN_INLINE gsize
mix_tile_height (gsize rows_left)
{
  if (rows_left < 4)
    return 1;
  if (rows_left < MIX_ROWS || rows_left == 8)
    return 4;
  return MIX_ROWS;
}

VT_VECTORISED void
vt_nn_mix_windows (float *out, gsize rows, const float *w, gsize row_step, gsize step,
                   const VtWindows *windows)
{
  gsize n = windows->lines * windows->width;
  for (gsize line = 0; line < windows->lines; line++) {
    for (gsize j = 0; j < windows->width; j += MIX_COLUMNS) {
      const float *x = windows->data + line * windows->pitch + j;
      gsize columns = MIN (MIX_COLUMNS, windows->width - j);
      for (gsize i = 0, tall; i < rows; i += tall) {
        float *tile = out + i * n + line * windows->width + j;
        tall = mix_tile_height (rows - i);
        if (tall == MIX_ROWS)
          mix_tile (MIX_ROWS, tile, columns, w + i * row_step, row_step, step, x, windows);
        else if (tall == 4)
          mix_tile (4, tile, columns, w + i * row_step, row_step, step, x, windows);
        else
          mix_tile (1, tile, columns, w + i * row_step, row_step, step, x, windows);
      }
    }
  }
}

/* With a mask, only its lanes count. */
VT_NN_INLINE void
dot_step (Vector sums[DOT_WINDOWS][DOT_ROWS], const float *const *a, gsize a_at, const float *const *x,
          gsize x_at, const Mask *mask)
{
  Vector window[DOT_WINDOWS];
  for (int k = 0; k < DOT_WINDOWS; k++)
    window[k] = AT (x[k] + x_at);
  for (int i = 0; i < DOT_ROWS; i++) {
    Vector row = AT (a[i] + a_at);
    for (int k = 0; k < DOT_WINDOWS; k++) {
      if (mask)
        sums[k][i] += (Vector) ((Mask) (row * window[k]) & *mask);
      else
        sums[k][i] += row * window[k];
    }
  }
}

/* Neighbouring lanes added, those of `a` before those of `b` within each half. */
#define PAIRED(a, b)                                                                                         \
  (__builtin_shufflevector (a, b, 0, 2, 8, 10, 4, 6, 12, 14) +                                               \
   __builtin_shufflevector (a, b, 1, 3, 9, 11, 5, 7, 13, 15))

VT_NN_INLINE void
dot_tile (float totals[DOT_WINDOWS][DOT_ROWS], const float *const *a, const float *const *x,
          const VtWindows *windows)
{
  Vector sums[DOT_WINDOWS][DOT_ROWS] = { 0 };
  gsize width = windows->width, whole = width - width % LANES;
  for (gsize line = 0; line < windows->lines; line++)
    for (gsize j = 0; j < whole; j += LANES)
      dot_step (sums, a, line * width + j, x, line * windows->pitch + j, NULL);
  for (gsize line = 0; whole < width && line < windows->lines; line++) {
    Mask tail = FIRST (width - whole);
    dot_step (sums, a, line * width + whole, x, line * windows->pitch + whole, &tail);
  }
  for (int k = 0; k < DOT_WINDOWS; k++) {
    Vector low = PAIRED (sums[k][0], sums[k][1]), high = PAIRED (sums[k][2], sums[k][3]);
    Vector halves = PAIRED (low, high);
    halves += __builtin_shufflevector (halves, halves, 4, 5, 6, 7, 0, 1, 2, 3);
    memcpy (totals[k], &halves, sizeof totals[k]);
  }
}

VT_VECTORISED void
vt_nn_dot_windows (float *out, gsize rows, const float *a, const VtWindows *windows)
{
  gsize n = windows->lines * windows->width, count = windows->count;
  for (gsize top = 0; top < rows; top += DOT_ROWS) {
    for (gsize first = 0; first < count; first += DOT_WINDOWS) {
      /* A tile at the edge repeats the last row or window, and drops the repeats. */
      const float *a_rows[DOT_ROWS], *x[DOT_WINDOWS];
      for (gsize i = 0; i < DOT_ROWS; i++)
        a_rows[i] = a + MIN (top + i, rows - 1) * n;
      for (gsize k = 0; k < DOT_WINDOWS; k++)
        x[k] = windows->data + windows->offsets[MIN (first + k, count - 1)];
      float totals[DOT_WINDOWS][DOT_ROWS];
      dot_tile (totals, a_rows, x, windows);
      for (gsize i = 0; i < DOT_ROWS && top + i < rows; i++)
        for (gsize k = 0; k < DOT_WINDOWS && first + k < count; k++)
          out[(top + i) * count + first + k] += totals[k][i];
    }
  }
}

/* The sum of (a - a_centre) (b - b_centre), or of the first factor alone unless `paired`. */
VT_NN_INLINE float
reduce (gboolean paired, const float *a, float a_centre, const float *b, float b_centre, gsize n)
{
  Vector sums[4] = { 0 };
  gsize j = 0;
  for (; j + 4 * LANES <= n; j += 4 * LANES) {
    for (int k = 0; k < 4; k++) {
      Vector term = AT (a + j + k * LANES) - a_centre;
      if (paired)
        term *= AT (b + j + k * LANES) - b_centre;
      sums[k] += term;
    }
  }
  Vector sum = (sums[0] + sums[1]) + (sums[2] + sums[3]);
  float total = ((sum[0] + sum[4]) + (sum[2] + sum[6])) + ((sum[1] + sum[5]) + (sum[3] + sum[7]));
  for (; j < n; j++)
    total += (a[j] - a_centre) * (paired ? b[j] - b_centre : 1);
  return total;
}

VT_VECTORISED float
vt_nn_sum (const float *a, gsize n)
{
  return reduce (FALSE, a, 0, a, 0, n);
}

VT_VECTORISED float
vt_nn_dot (const float *a, const float *b, gsize n)
{
  return reduce (TRUE, a, 0, b, 0, n);
}

VT_VECTORISED float
vt_nn_dot_about (const float *a, float a_centre, const float *b, float b_centre, gsize n)
{
  return reduce (TRUE, a, a_centre, b, b_centre, n);
}

VT_VECTORISED void
vt_nn_add_scaled (float *out, const float *a, float scale, gsize n)
{
  for (gsize j = 0; j < n; j++)
    out[j] += scale * a[j];
}

VT_VECTORISED void
vt_nn_add_product (float *out, const float *a, const float *b, gsize n)
{
  for (gsize j = 0; j < n; j++)
    out[j] += a[j] * b[j];
}
