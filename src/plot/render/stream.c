#include "plot/render/stream.h"

#include "plot/render/text.h"

#define PEN 1
#define MOST_CHARS 160 /* PLplot overruns its buffers on long text */

static GMutex lock;
static int page_width, page_height; /* of the open stream */

void
vt_stream_open (cairo_t *cr, double width, double height)
{
  g_mutex_lock (&lock);
  page_width = MAX (1, (int) width);
  page_height = MAX (1, (int) height);
  /* PLplot leaves the y axis flipped. */
  cairo_save (cr);
  PLINT stream;
  plmkstrm (&stream);
  plsdev ("extcairo");
  plspage (0, 0, page_width, page_height, 0, 0);
  plinit ();
  pl_cmd (PLESC_DEVINIT, cr);
  pladv (0);
  plwidth (1);
}

void
vt_stream_close (cairo_t *cr)
{
  plend1 ();
  cairo_new_path (cr);
  cairo_restore (cr);
  g_mutex_unlock (&lock);
}

void
vt_stream_set_window (VtRect box, VtLimits x, VtLimits y)
{
  plvpor (box.x / page_width, (box.x + box.width) / page_width, 1 - (box.y + box.height) / page_height,
          1 - box.y / page_height);
  plwind (x.low, x.high, y.low, y.high);
}

void
vt_stream_set_pixel_window (VtRect box)
{
  vt_stream_set_window (box, (VtLimits){ box.x, box.x + box.width }, (VtLimits){ box.y + box.height, box.y });
}

void
vt_stream_set_colour (VtColour colour)
{
  plscol0 (PEN, (PLINT) (colour >> 16), (PLINT) (colour >> 8) & 0xff, (PLINT) colour & 0xff);
  plcol0 (PEN);
}

/* PLplot takes millimetres, and hands Pango points that it draws at 96 to the inch. */
void
vt_stream_set_text_size (double pixels)
{
  plschr (pixels * 25.4 / 96, 1);
}

void
vt_stream_put_text (const char *text, double x, double y, double angle, double along)
{
  g_autofree char *line = vt_text_shorten (text, MOST_CHARS);
  /* PLplot reads a lone # as the start of an escape. */
  g_autoptr (GString) escaped = g_string_new (line);
  g_string_replace (escaped, "#", "##", 0);
  if (escaped->len > 0)
    plptex (x, y, cos (angle), -sin (angle), along, escaped->str);
}
