/* Exporter.new(bytes, stride): a writable MemoryView exporter, of every stride-th byte of its own copy. */
#include <ruby.h>
#include <ruby/memory_view.h>

struct exporter {
  char bytes[64];
  ssize_t size, count, stride;
  int views;
  char format[8];
  ssize_t item_size, shape[2], strides[2];
};

static const rb_data_type_t type = {"Exporter", {.dfree = RUBY_TYPED_DEFAULT_FREE}};

static struct exporter *unwrap(VALUE self) { return rb_check_typeddata(self, &type); }

static VALUE create(VALUE class, VALUE bytes, VALUE stride) {
  struct exporter *exporter;
  VALUE self = TypedData_Make_Struct(class, struct exporter, &type, exporter);
  exporter->size = RSTRING_LEN(StringValue(bytes));
  if (exporter->size > (ssize_t)sizeof exporter->bytes) rb_raise(rb_eArgError, "too many bytes");
  memcpy(exporter->bytes, RSTRING_PTR(bytes), exporter->size);
  exporter->stride = NUM2INT(stride);
  exporter->count = exporter->size / exporter->stride;
  return self;
}

/* Has it show a matrix of items, row by row. */
static VALUE describe(VALUE self, VALUE format, VALUE item_size, VALUE columns) {
  struct exporter *exporter = unwrap(self);
  snprintf(exporter->format, sizeof exporter->format, "%s", StringValueCStr(format));
  exporter->strides[1] = exporter->item_size = NUM2INT(item_size);
  exporter->shape[1] = NUM2INT(columns);
  exporter->strides[0] = exporter->shape[1] * exporter->item_size;
  exporter->shape[0] = exporter->size / exporter->strides[0];
  return self;
}

static VALUE bytes(VALUE self) { return rb_str_new(unwrap(self)->bytes, unwrap(self)->size); }

/* How many views have been taken and not released. */
static VALUE views(VALUE self) { return INT2NUM(unwrap(self)->views); }

static bool get(VALUE self, rb_memory_view_t *view, int flags) {
  struct exporter *exporter = unwrap(self);
  rb_memory_view_init_as_byte_array(view, self, exporter->bytes, exporter->count, false);
  view->shape = &exporter->count;
  view->strides = &exporter->stride;
  if (exporter->item_size) {
    view->format = exporter->format, view->item_size = exporter->item_size;
    view->ndim = 2, view->shape = exporter->shape, view->strides = exporter->strides;
  }
  exporter->views++;
  return true;
}

static bool release(VALUE self, rb_memory_view_t *view) { return unwrap(self)->views-- > 0; }
static bool available(VALUE self) { return true; }

void Init_exporter(void) {
  static const rb_memory_view_entry_t entry = {get, release, available};
  VALUE class = rb_define_class("Exporter", rb_cObject);
  rb_undef_alloc_func(class);
  rb_define_singleton_method(class, "new", create, 2);
  rb_define_method(class, "describe", describe, 3);
  rb_define_method(class, "bytes", bytes, 0);
  rb_define_method(class, "views", views, 0);
  rb_memory_view_register(class, &entry);
}
