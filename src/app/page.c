#include "app/page.h"

typedef struct {
  VtDocument *document;
  VtChange pending;
  guint idle;
  gboolean refreshing;
} VtPagePrivate;

G_DEFINE_ABSTRACT_TYPE_WITH_PRIVATE (VtPage, vt_page, ADW_TYPE_BIN)

static VtPagePrivate *
private_of (gpointer page)
{
  return vt_page_get_instance_private (page);
}

static gboolean
refresh (gpointer self)
{
  VtPagePrivate *priv = private_of (self);
  VtChange changes = priv->pending;
  priv->idle = 0;
  priv->pending = 0;
  priv->refreshing = TRUE;
  VT_PAGE_GET_CLASS (self)->refresh (self, changes);
  priv->refreshing = FALSE;
  return G_SOURCE_REMOVE;
}

void
vt_page_queue_refresh (gpointer page, VtChange changes)
{
  VtPagePrivate *priv = private_of (page);
  priv->pending |= changes;
  if (priv->pending && !priv->idle && gtk_widget_get_mapped (page))
    priv->idle = g_idle_add_full (G_PRIORITY_HIGH_IDLE, refresh, page, NULL);
}

gboolean
vt_page_is_refreshing (gpointer page)
{
  return private_of (page)->refreshing;
}

VtDocument *
vt_page_get_document (gpointer page)
{
  return private_of (page)->document;
}

const VtStudy *
vt_page_get_study (gpointer page)
{
  return vt_document_get_study (vt_page_get_document (page));
}

static void
map (GtkWidget *widget)
{
  GTK_WIDGET_CLASS (vt_page_parent_class)->map (widget);
  vt_page_queue_refresh (widget, 0);
}

static void
unmap (GtkWidget *widget)
{
  VtPagePrivate *priv = private_of (widget);
  g_clear_handle_id (&priv->idle, g_source_remove);
  GTK_WIDGET_CLASS (vt_page_parent_class)->unmap (widget);
}

static void
set_property (GObject *object, guint id, const GValue *value, GParamSpec *spec)
{
  VtPagePrivate *priv = private_of (object);
  priv->document = g_value_dup_object (value);
}

static void
constructed (GObject *object)
{
  VtPage *self = VT_PAGE (object);
  VtPagePrivate *priv = private_of (self);
  G_OBJECT_CLASS (vt_page_parent_class)->constructed (object);
  g_signal_connect_object (priv->document, "changed", G_CALLBACK (vt_page_queue_refresh), self,
                           G_CONNECT_SWAPPED);
  priv->refreshing = TRUE;
  if (VT_PAGE_GET_CLASS (self)->setup)
    VT_PAGE_GET_CLASS (self)->setup (self, priv->document);
  priv->refreshing = FALSE;
}

/* Controls that are being torn down change their values, which must not pass for the user's doing. */
static void
dispose (GObject *object)
{
  private_of (object)->refreshing = TRUE;
  G_OBJECT_CLASS (vt_page_parent_class)->dispose (object);
}

static void
finalize (GObject *object)
{
  g_object_unref (vt_page_get_document (object));
  G_OBJECT_CLASS (vt_page_parent_class)->finalize (object);
}

static void
vt_page_class_init (VtPageClass *class)
{
  GObjectClass *object_class = G_OBJECT_CLASS (class);
  object_class->set_property = set_property;
  object_class->constructed = constructed;
  object_class->dispose = dispose;
  object_class->finalize = finalize;
  GTK_WIDGET_CLASS (class)->map = map;
  GTK_WIDGET_CLASS (class)->unmap = unmap;
  g_object_class_install_property (object_class, 1,
                                   g_param_spec_object ("document", NULL, NULL, VT_TYPE_DOCUMENT,
                                                        G_PARAM_WRITABLE | G_PARAM_CONSTRUCT_ONLY));
}

static void
vt_page_init (VtPage *self)
{
  private_of (self)->pending = VT_CHANGE_ALL;
}
