//! Libraries that are opened on first use, and libibverbs as one of them.

use std::ffi::{c_char, c_int, c_uint, c_void};

use ibverbs_sys::*;

/// Declares a table with a field for each function listed, and the function that gives it. With `checked against`,
/// each signature is compared with a crate's declaration, which does not link it.
macro_rules! library {
    ($table:ident $getter:ident $soname:literal checked against $header:ident {
        $(fn $name:ident($($parameter:ty),*) $(-> $result:ty)?;)*
    }) => {
        $(const _: unsafe extern "C" fn($($parameter),*) $(-> $result)? = $header::$name;)*
        library!($table $getter $soname { $(fn $name($($parameter),*) $(-> $result)?;)* });
    };
    ($table:ident $getter:ident $soname:literal { $(fn $name:ident($($parameter:ty),*) $(-> $result:ty)?;)* }) => {
        clverbs_system::function_table!(pub(crate) struct $table, prefix "" {
            $(fn $name($($parameter),*) $(-> $result)?;)*
        });

        /// The library's functions. A failure is not remembered, so installing it takes effect at once.
        pub(crate) fn $getter() -> $crate::Result<&'static $table> {
            static TABLE: once_cell::sync::OnceCell<$table> = once_cell::sync::OnceCell::new();

            // SAFETY: the types are those of the header for that version of the library.
            let open = || clverbs_system::library::open_first([concat!($soname, ".so.1")], |name| unsafe { $table::open(name) });
            TABLE.get_or_try_init(open).map_err(|cause| $crate::Error::Library($soname, cause))
        }
    };
}

library!(Verbs verbs "libibverbs" checked against ibverbs_sys {
    fn ibv_fork_init() -> c_int;
    fn ibv_get_device_list(*mut c_int) -> *mut *mut ibv_device;
    fn ibv_free_device_list(*mut *mut ibv_device);
    fn ibv_get_device_name(*mut ibv_device) -> *const c_char;
    fn ibv_get_device_guid(*mut ibv_device) -> __be64;
    fn ibv_open_device(*mut ibv_device) -> *mut ibv_context;
    fn ibv_close_device(*mut ibv_context) -> c_int;
    fn ibv_query_device(*mut ibv_context, *mut ibv_device_attr) -> c_int;
    fn ibv_query_port(*mut ibv_context, u8, *mut _compat_ibv_port_attr) -> c_int;
    fn ibv_get_async_event(*mut ibv_context, *mut ibv_async_event) -> c_int;
    fn ibv_ack_async_event(*mut ibv_async_event);
    fn ibv_alloc_pd(*mut ibv_context) -> *mut ibv_pd;
    fn ibv_dealloc_pd(*mut ibv_pd) -> c_int;
    fn ibv_reg_mr(*mut ibv_pd, *mut c_void, usize, c_int) -> *mut ibv_mr;
    fn ibv_dereg_mr(*mut ibv_mr) -> c_int;
    fn ibv_create_comp_channel(*mut ibv_context) -> *mut ibv_comp_channel;
    fn ibv_destroy_comp_channel(*mut ibv_comp_channel) -> c_int;
    fn ibv_create_cq(*mut ibv_context, c_int, *mut c_void, *mut ibv_comp_channel, c_int) -> *mut ibv_cq;
    fn ibv_destroy_cq(*mut ibv_cq) -> c_int;
    fn ibv_get_cq_event(*mut ibv_comp_channel, *mut *mut ibv_cq, *mut *mut c_void) -> c_int;
    fn ibv_ack_cq_events(*mut ibv_cq, c_uint);
    fn ibv_create_srq(*mut ibv_pd, *mut ibv_srq_init_attr) -> *mut ibv_srq;
    fn ibv_modify_srq(*mut ibv_srq, *mut ibv_srq_attr, c_int) -> c_int;
    fn ibv_destroy_srq(*mut ibv_srq) -> c_int;
    fn ibv_create_qp(*mut ibv_pd, *mut ibv_qp_init_attr) -> *mut ibv_qp;
    fn ibv_modify_qp(*mut ibv_qp, *mut ibv_qp_attr, c_int) -> c_int;
    fn ibv_query_qp(*mut ibv_qp, *mut ibv_qp_attr, c_int, *mut ibv_qp_init_attr) -> c_int;
    fn ibv_destroy_qp(*mut ibv_qp) -> c_int;
    fn ibv_create_ah(*mut ibv_pd, *mut ibv_ah_attr) -> *mut ibv_ah;
    fn ibv_destroy_ah(*mut ibv_ah) -> c_int;
});

// Since rdma-core 28, and since 34.
library!(OptionalAccess optional_access "libibverbs" checked against ibverbs_sys {
    fn ibv_reg_mr_iova2(*mut ibv_pd, *mut c_void, usize, u64, c_uint) -> *mut ibv_mr;
});
library!(DmaBufVerbs dmabuf_verbs "libibverbs" checked against ibverbs_sys {
    fn ibv_reg_dmabuf_mr(*mut ibv_pd, u64, usize, u64, c_int, c_int) -> *mut ibv_mr;
});

/// Before Linux 5.12, a fork could leave an adapter with the child's copy of a page. This has libibverbs keep all that
/// it registers from children, and must come before any device is opened. It costs nothing on later kernels.
pub(crate) fn prepare_for_forks() -> crate::Result<()> {
    static PREPARED: std::sync::Once = std::sync::Once::new();

    let verbs = verbs()?;
    // SAFETY: it takes nothing. It fails only if another library has been first, and then changes nothing.
    PREPARED.call_once(|| _ = unsafe { (verbs.ibv_fork_init)() });
    Ok(())
}
