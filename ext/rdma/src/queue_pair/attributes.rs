//! `ibv_qp_attr` and `ibv_ah_attr`, by the names of their fields.

use ibverbs_sys::{ibv_ah_attr, ibv_qp_attr, ibv_qp_attr_mask as Mask};

use crate::{Error, Result};

/// Gives `set` and `numbers` to a wrapper of a C struct. A field may have the mask bit that says it is in use.
macro_rules! fields {
    ($what:literal, $others:tt; $($name:ident $(in $parent:ident)? $(=> $bit:ident)?,)*) => {
        pub fn set(&mut self, name: &str, value: u64) -> Result<()> {
            let too_large = |_| Error::Range(format!("{value} is too large for {name}"));
            match name {
                $(stringify!($name) => {
                    self.0$(.$parent)?.$name = value.try_into().map_err(too_large)?;
                    $(self.1 |= Mask::$bit;)?
                })*
                _ => return Err(Error::Unknown { what: $what, name: name.into(), known: fields!(@names $others $($name)*) }),
            }
            Ok(())
        }

        pub fn numbers(&self) -> impl Iterator<Item = (&'static str, u64)> {
            [$(Some((stringify!($name), self.0$(.$parent)?.$name.into()))$(.filter(|_| self.has(Mask::$bit)))?),*]
                .into_iter()
                .flatten()
        }
    };
    (@names [$($other:literal),*] $($name:ident)*) => { &[$(stringify!($name),)* $($other),*] };
}

/// Some of a queue pair's attributes.
#[derive(Clone, Copy)]
pub struct Attributes(pub(crate) ibv_qp_attr, pub(crate) Mask);

impl Default for Attributes {
    fn default() -> Self {
        Self(ibv_qp_attr::default(), Mask(0))
    }
}

impl Attributes {
    fields! {
        "attribute", ["ah_attr", "alt_ah_attr"];
        qp_state => IBV_QP_STATE,
        cur_qp_state => IBV_QP_CUR_STATE,
        path_mtu => IBV_QP_PATH_MTU,
        path_mig_state => IBV_QP_PATH_MIG_STATE,
        qkey => IBV_QP_QKEY,
        rq_psn => IBV_QP_RQ_PSN,
        sq_psn => IBV_QP_SQ_PSN,
        dest_qp_num => IBV_QP_DEST_QPN,
        qp_access_flags => IBV_QP_ACCESS_FLAGS,
        pkey_index => IBV_QP_PKEY_INDEX,
        port_num => IBV_QP_PORT,
        en_sqd_async_notify => IBV_QP_EN_SQD_ASYNC_NOTIFY,
        max_rd_atomic => IBV_QP_MAX_QP_RD_ATOMIC,
        max_dest_rd_atomic => IBV_QP_MAX_DEST_RD_ATOMIC,
        min_rnr_timer => IBV_QP_MIN_RNR_TIMER,
        timeout => IBV_QP_TIMEOUT,
        retry_cnt => IBV_QP_RETRY_CNT,
        rnr_retry => IBV_QP_RNR_RETRY,
        alt_pkey_index => IBV_QP_ALT_PATH,
        alt_port_num => IBV_QP_ALT_PATH,
        alt_timeout => IBV_QP_ALT_PATH,
    }

    /// Up to `IBV_QP_DEST_QPN`: all that `ibv_query_qp` knows.
    pub(crate) const ALL: Mask = Mask((Mask::IBV_QP_DEST_QPN.0 << 1) - 1);

    /// What EFA's driver answers for. It refuses a mask with more.
    pub(crate) const DATAGRAM: Mask = Mask(
        Mask::IBV_QP_STATE.0
            | Mask::IBV_QP_PKEY_INDEX.0
            | Mask::IBV_QP_PORT.0
            | Mask::IBV_QP_QKEY.0
            | Mask::IBV_QP_SQ_PSN.0,
    );

    pub fn names() -> impl Iterator<Item = &'static str> {
        let all = Self(ibv_qp_attr::default(), Self::ALL);
        let numbers = all.numbers().map(|(name, _)| name);
        numbers.chain(all.paths().map(|(name, _)| name)).collect::<Vec<_>>().into_iter()
    }

    pub fn set_path(&mut self, name: &str, path: Path) -> Result<()> {
        let (field, bit) = match name {
            "ah_attr" => (&mut self.0.ah_attr, Mask::IBV_QP_AV),
            "alt_ah_attr" => (&mut self.0.alt_ah_attr, Mask::IBV_QP_ALT_PATH),
            _ => return Err(Error::Unknown { what: "path", name: name.into(), known: &["ah_attr", "alt_ah_attr"] }),
        };
        *field = path.0;
        self.1 |= bit;
        Ok(())
    }

    pub fn paths(&self) -> impl Iterator<Item = (&'static str, Path)> {
        [("ah_attr", self.0.ah_attr, Mask::IBV_QP_AV), ("alt_ah_attr", self.0.alt_ah_attr, Mask::IBV_QP_ALT_PATH)]
            .into_iter()
            .filter_map(|(name, path, bit)| self.has(bit).then_some((name, Path(path))))
    }

    pub(crate) fn state(&self) -> Option<u32> {
        self.has(Mask::IBV_QP_STATE).then_some(self.0.qp_state)
    }

    fn has(&self, bit: Mask) -> bool {
        (self.1 & bit).0 != 0
    }
}

/// The way to a peer's port.
#[derive(Clone, Copy, Default)]
pub struct Path(pub(crate) ibv_ah_attr);

impl Path {
    fields! {
        "path attribute", ["dgid"];
        dlid,
        sl,
        src_path_bits,
        static_rate,
        is_global,
        port_num,
        flow_label in grh,
        sgid_index in grh,
        hop_limit in grh,
        traffic_class in grh,
    }

    pub fn dgid(&self) -> [u8; 16] {
        // SAFETY: both fields of the union are plain bytes.
        unsafe { self.0.grh.dgid.raw }
    }

    pub fn set_dgid(&mut self, gid: [u8; 16]) {
        self.0.grh.dgid.raw = gid;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_what_was_set_is_in_use() {
        let mut attributes = Attributes::default();
        attributes.set("timeout", 14).unwrap();
        assert_eq!(attributes.set("retry_cnt", 256).unwrap_err().to_string(), "256 is too large for retry_cnt");
        assert_eq!(attributes.numbers().collect::<Vec<_>>(), [("timeout", 14)]);
        assert_eq!(attributes.1, Mask::IBV_QP_TIMEOUT);
    }
}
