# rubocop:disable all
# Written by `rake generate` from the comments in lib/, the signatures in sig/ and the tables. Do not edit.

raise LoadError, "#{__FILE__} is documentation for RDoc to read, and not code"

# RDMA verbs for Ruby. Names follow the verbs manual pages.
#
# These names for types are used in signatures, whose notation is RBS:
#
#   type access = Symbol | Array[Symbol]
#   type address = untyped
#   type endpoint = Hash[Symbol | String, untyped]
#   type local = Slice | Array[Slice] | nil
#   type options = Hash[Symbol, untyped]
#   type remote = Remote | Hash[Symbol | String, untyped]
#   type seconds = Integer | Float | Rational
module RDMA
  # The bytes of header that come before a datagram's message.
  GRH_SIZE = 40
  # A Connection to the listener at an RDMA interface's address, once that has accepted it. A block is given the
  # Connection, which is closed afterwards. `timeout:` is 10 s, a message over `max_message:` (64 MiB) is refused, and
  # `pd:` is a ProtectionDomain whose regions the connection is to share.
  # :call-seq:
  #   connect(String host, Integer port, ?pd: ProtectionDomain?, ?max_message: Integer?, ?timeout: seconds?) -> Connection
  #   connect(String host, Integer port, ?pd: ProtectionDomain?, ?max_message: Integer?, ?timeout: seconds?) { (Connection) -> T } -> T
  def self.connect() end
  # The machine's devices. Empty if there are none, and RDMA.probe then says why.
  # :call-seq: devices -> Array[Device]
  def self.devices() end
  # A Listener on `port`, at the address `host` or at all IPv4 addresses. Port 0 takes a free one. A block is given
  # the Listener, which is closed afterwards. Its connections take `pd:` and `max_message:` as in RDMA.connect.
  # :call-seq:
  #   listen(?String host, Integer port, ?pd: ProtectionDomain?, ?max_message: Integer?, ?backlog: Integer?) -> Listener
  #   listen(?String host, Integer port, ?pd: ProtectionDomain?, ?max_message: Integer?, ?backlog: Integer?) { (Listener) -> T } -> T
  def self.listen() end
  # Opens a Device, the device of that name, or the first active one. A block is given the Context, which is closed
  # afterwards with all that was made from it.
  # :call-seq:
  #   open(?(Device | String | Symbol)? device) -> Context
  #   open(?(Device | String | Symbol)? device) { (Context) -> T } -> T
  def self.open() end
  # Whether RDMA can be used here and, if not, what to do about it. Never raises.
  # :call-seq: probe -> Probe
  def self.probe() end
end

# Where a datagram goes: a path, and the UD queue pair at its end.
class RDMA::AddressHandle
  include ::RDMA::Resource
  # Whether it has been closed.
  # :call-seq: closed? -> bool
  def closed?() end
  # The ProtectionDomain that made it.
  # :call-seq: pd -> ProtectionDomain
  def pd() end
  # The number of the queue pair at its end.
  # :call-seq: qp_num -> Integer
  def qp_num() end
end

# Something that a device reports outside any completion.
class RDMA::AsyncEvent
  # In the order of `ibv_event_type`.
  TYPES = _
  # :call-seq: inspect -> String
  def inspect() end
  # The number of the port that it concerns, or nil.
  # :call-seq: port -> Integer?
  def port() end
  # The number of the queue pair that it concerns, or nil.
  # :call-seq: qp_num -> Integer?
  def qp_num() end
  # Its type, port and qp_num.
  # :call-seq: to_h -> { type: Symbol, port: Integer?, qp_num: Integer? }
  def to_h() end
  # One of TYPES, such as :qp_access_err.
  # :call-seq: type -> Symbol
  def type() end
end

# What QueuePair#prepare makes of WorkRequests.
class RDMA::Batch
  # :call-seq: inspect -> String
  def inspect() end
  # Posts all its requests in one call to the driver.
  # :call-seq: post -> nil
  def post() end
  # How many requests it has.
  # :call-seq: size -> Integer
  def size() end
end

# The resource has been closed.
class RDMA::ClosedError < ::RDMA::Error; end

# The end of a work request.
class RDMA::Completion
  # How many bytes were moved. For a datagram that is received, its header is among them.
  # :call-seq: byte_len -> Integer
  def byte_len() end
  # What happened to which request, and its likely causes.
  # :call-seq: explanation -> String
  def explanation() end
  # Whether a datagram came with a global routing header.
  # :call-seq: grh? -> bool
  def grh?() end
  # The `id:` that the request was posted with, or 0.
  # :call-seq: id -> Integer
  def id() end
  # The immediate data that came with a receive, or nil.
  # :call-seq: imm -> Integer?
  def imm() end
  # :call-seq: inspect -> String
  def inspect() end
  # :send, :recv, :recv_write_with_imm, :write, :read, :fetch_add or :compare_swap.
  # :call-seq: opcode -> Symbol
  def opcode() end
  # The number of the queue pair whose request it was.
  # :call-seq: qp_num -> Integer
  def qp_num() end
  # The LID of the port that sent a datagram.
  # :call-seq: slid -> Integer
  def slid() end
  # The number of the queue pair that sent a datagram.
  # :call-seq: src_qp -> Integer
  def src_qp() end
  # :success, or a name from `ibv_wc_status` such as :rem_access_err.
  # :call-seq: status -> Symbol
  def status() end
  # Whether the request succeeded. If not, `status` and `explanation` say why.
  # :call-seq: success? -> bool
  def success?() end
  # All its fields, by their names.
  # :call-seq: to_h -> Hash[Symbol, untyped]
  def to_h() end
  # The adapter's own code for a failure.
  # :call-seq: vendor_err -> Integer
  def vendor_err() end
end

# What waits for completions sleep on. Several queues may share one.
class RDMA::CompletionChannel
  include ::RDMA::Resource
  # Whether it has been closed.
  # :call-seq: closed? -> bool
  def closed?() end
  # The Context that made it.
  # :call-seq: context -> Context
  def context() end
  # Waits until one of its queues has a completion, and gives that queue.
  # :call-seq: wait(?timeout: seconds?) -> CompletionQueue
  def wait() end
end

# A work request has failed.
class RDMA::CompletionError < ::RDMA::Error
  # Its message is the Completion's explanation.
  # :call-seq: new(Completion completion)
  def self.new() end
  # The Completion that failed.
  # :call-seq: completion -> Completion
  def completion() end
  # The completion's status, such as :rem_access_err.
  # :call-seq: status -> Symbol
  def status() end
end

# Where the ends of work requests are reported.
class RDMA::CompletionQueue
  include ::RDMA::Resource
  # The CompletionChannel that its waits sleep on.
  # :call-seq: channel -> CompletionChannel
  def channel() end
  # Gives the queue up, with its channel unless that was given to Context#create_cq.
  # :call-seq: close -> nil
  def close() end
  # Whether it has been closed.
  # :call-seq: closed? -> bool
  def closed?() end
  # The Context that made it.
  # :call-seq: context -> Context
  def context() end
  # Like `take`, but it drops the completions, and so makes no objects.
  # :call-seq: drain(?Integer count, ?timeout: seconds?) -> nil
  def drain() end
  # Takes up to `max` of the completions that are there, failed or not.
  # :call-seq: poll(?Integer max) -> Array[Completion]
  def poll() end
  # How many completions it holds, which is at least what was asked for.
  # :call-seq: size -> Integer
  def size() end
  # Waits for the next `count` completions. One that has failed is raised as a CompletionError, and the others stay.
  # :call-seq: take(Integer count, ?timeout: seconds?) -> Array[Completion]
  def take() end
  # Waits for the next completion. One that has failed is raised as a CompletionError.
  # :call-seq: wait(?timeout: seconds?) -> Completion
  def wait() end
end

# A reliable connection that was made by address. Each operation takes `timeout:`.
class RDMA::Connection
  include ::RDMA::Resource
  # Tells the peer, and closes the connection's regions unless they are of a `pd:` of the script's.
  # :call-seq: close -> nil
  def close() end
  # Whether this end has been closed. That the peer has is told by a DisconnectedError.
  # :call-seq: closed? -> bool
  def closed?() end
  # Sets the peer's 64-bit number to `value` if it is `expected`, atomically, and gives what it was before.
  # :call-seq: compare_swap(remote remote, Integer expected, Integer value, ?timeout: seconds?) -> Integer
  def compare_swap() end
  # Adds `n` to the peer's 64-bit number atomically, and gives what it was before.
  # :call-seq: fetch_add(remote remote, Integer n, ?timeout: seconds?) -> Integer
  def fetch_add() end
  # This end's Addrinfo.
  # :call-seq: local_address -> address
  def local_address() end
  # The ProtectionDomain whose regions the peer can reach.
  # :call-seq: pd -> ProtectionDomain
  def pd() end
  # The queue pair beneath, to query. The connection owns its requests and completions.
  # :call-seq: qp -> QueuePair
  def qp() end
  # Copies the peer's memory to `local`, and gives the number of bytes.
  # :call-seq: read(local local, remote remote, ?timeout: seconds?) -> Integer
  def read() end
  # Waits for the next message, a binary String. Raises DisconnectedError once the peer is gone and all is read.
  # :call-seq: recv(?timeout: seconds?) -> String
  def recv() end
  # Memory for one-sided operations, as from ProtectionDomain#reg_mr.
  # :call-seq: reg_mr(Integer | OpenCL::PinnedMemory memory, ?access: access?) -> MemoryRegion
  def reg_mr() end
  # The peer's Addrinfo.
  # :call-seq: remote_address -> address
  def remote_address() end
  # Sends a String as one message, and gives its size.
  # :call-seq: send(String message, ?timeout: seconds?) -> Integer
  def send() end
  # Copies local memory to the peer's, and gives the number of bytes.
  # :call-seq: write(local | String local, remote remote, ?timeout: seconds?) -> Integer
  def write() end
end

# A connection could not be made, or has ended.
class RDMA::ConnectionError < ::RDMA::Error; end

# An open device.
class RDMA::Context
  include ::RDMA::Resource
  # A new ProtectionDomain.
  # :call-seq: alloc_pd -> ProtectionDomain
  def alloc_pd() end
  # Waits for the next AsyncEvent.
  # :call-seq: async_event(?timeout: seconds?) -> AsyncEvent
  def async_event() end
  # Takes the AsyncEvents that are pending.
  # :call-seq: async_events -> Array[AsyncEvent]
  def async_events() end
  # Closes the device, with all that was made from it.
  # :call-seq: close -> nil
  def close() end
  # Whether it has been closed.
  # :call-seq: closed? -> bool
  def closed?() end
  # A new CompletionChannel, for several completion queues to share.
  # :call-seq: create_comp_channel -> CompletionChannel
  def create_comp_channel() end
  # A queue for at least `size` completions. Without a `channel:`, it has one of its own.
  # :call-seq: create_cq(Integer size, ?channel: CompletionChannel?) -> CompletionQueue
  def create_cq() end
  # The Device that is open.
  # :call-seq: device -> Device
  def device() end
  # The Port of that number, or else the first active one, or else the first.
  # :call-seq: port(?Integer? number) -> Port
  def port() end
end

# An RDMA adapter, as libibverbs lists it. It holds no handle, so it stays valid in a forked child.
class RDMA::Device
  # Like RDMA.devices, but raises UnavailableError where there is no RDMA support.
  # :call-seq: all -> Array[Device]
  def self.all() end
  # :call-seq: ==(untyped other) -> bool
  def ==() end
  # Whether any of its ports is active now.
  # :call-seq: active? -> bool
  def active?() end
  # From the member `orig_attr.atomic_cap` of `struct ibv_device_attr_ex`.
  # :call-seq: atomic_cap -> (:none | :hca | :glob | :unknown)
  def atomic_cap() end
  # The vendor's name for the board, or nil.
  # :call-seq: board_id -> String?
  def board_id() end
  # From the member `completion_timestamp_mask` of `struct ibv_device_attr_ex`.
  # :call-seq: completion_timestamp_mask -> Integer
  def completion_timestamp_mask() end
  # From the member `orig_attr.device_cap_flags` of `struct ibv_device_attr_ex`.
  # :call-seq: device_cap_flags -> Array[Symbol]
  def device_cap_flags() end
  # From the member `device_cap_flags_ex` of `struct ibv_device_attr_ex`.
  # :call-seq: device_cap_flags_ex -> Array[Symbol]
  def device_cap_flags_ex() end
  # The same as `==`.
  # :call-seq: eql?(untyped other) -> bool
  def eql?() end
  # From the member `orig_attr.fw_ver` of `struct ibv_device_attr_ex`.
  # :call-seq: fw_ver -> String
  def fw_ver() end
  # From the member `odp_caps.general_caps` of `struct ibv_device_attr_ex`.
  # :call-seq: general_odp_caps -> Array[Symbol]
  def general_odp_caps() end
  # The node GUID as ibv_devinfo prints it, such as "0c42:a103:0065:1a2e".
  # :call-seq: guid -> String
  def guid() end
  # :call-seq: hash -> Integer
  def hash() end
  # From the member `hca_core_clock` of `struct ibv_device_attr_ex`.
  # :call-seq: hca_core_clock -> Integer
  def hca_core_clock() end
  # From the member `orig_attr.hw_ver` of `struct ibv_device_attr_ex`.
  # :call-seq: hw_ver -> Integer
  def hw_ver() end
  # :call-seq: inspect -> String
  def inspect() end
  # From the member `orig_attr.local_ca_ack_delay` of `struct ibv_device_attr_ex`.
  # :call-seq: local_ca_ack_delay -> Integer
  def local_ca_ack_delay() end
  # From the member `orig_attr.max_ah` of `struct ibv_device_attr_ex`.
  # :call-seq: max_ah -> Integer
  def max_ah() end
  # From the member `orig_attr.max_cq` of `struct ibv_device_attr_ex`.
  # :call-seq: max_cq -> Integer
  def max_cq() end
  # From the member `cq_mod_caps.max_cq_count` of `struct ibv_device_attr_ex`.
  # :call-seq: max_cq_count -> Integer
  def max_cq_count() end
  # From the member `cq_mod_caps.max_cq_period` of `struct ibv_device_attr_ex`.
  # :call-seq: max_cq_period -> Integer
  def max_cq_period() end
  # From the member `orig_attr.max_cqe` of `struct ibv_device_attr_ex`.
  # :call-seq: max_cqe -> Integer
  def max_cqe() end
  # From the member `max_dm_size` of `struct ibv_device_attr_ex`.
  # :call-seq: max_dm_size -> Integer
  def max_dm_size() end
  # From the member `orig_attr.max_ee` of `struct ibv_device_attr_ex`.
  # :call-seq: max_ee -> Integer
  def max_ee() end
  # From the member `orig_attr.max_ee_init_rd_atom` of `struct ibv_device_attr_ex`.
  # :call-seq: max_ee_init_rd_atom -> Integer
  def max_ee_init_rd_atom() end
  # From the member `orig_attr.max_ee_rd_atom` of `struct ibv_device_attr_ex`.
  # :call-seq: max_ee_rd_atom -> Integer
  def max_ee_rd_atom() end
  # From the member `orig_attr.max_fmr` of `struct ibv_device_attr_ex`.
  # :call-seq: max_fmr -> Integer
  def max_fmr() end
  # From the member `orig_attr.max_map_per_fmr` of `struct ibv_device_attr_ex`.
  # :call-seq: max_map_per_fmr -> Integer
  def max_map_per_fmr() end
  # From the member `orig_attr.max_mcast_grp` of `struct ibv_device_attr_ex`.
  # :call-seq: max_mcast_grp -> Integer
  def max_mcast_grp() end
  # From the member `orig_attr.max_mcast_qp_attach` of `struct ibv_device_attr_ex`.
  # :call-seq: max_mcast_qp_attach -> Integer
  def max_mcast_qp_attach() end
  # From the member `orig_attr.max_mr` of `struct ibv_device_attr_ex`.
  # :call-seq: max_mr -> Integer
  def max_mr() end
  # From the member `orig_attr.max_mr_size` of `struct ibv_device_attr_ex`.
  # :call-seq: max_mr_size -> Integer
  def max_mr_size() end
  # From the member `orig_attr.max_mw` of `struct ibv_device_attr_ex`.
  # :call-seq: max_mw -> Integer
  def max_mw() end
  # From the member `tm_caps.max_num_tags` of `struct ibv_device_attr_ex`.
  # :call-seq: max_num_tags -> Integer
  def max_num_tags() end
  # From the member `orig_attr.max_pd` of `struct ibv_device_attr_ex`.
  # :call-seq: max_pd -> Integer
  def max_pd() end
  # From the member `orig_attr.max_pkeys` of `struct ibv_device_attr_ex`.
  # :call-seq: max_pkeys -> Integer
  def max_pkeys() end
  # From the member `orig_attr.max_qp` of `struct ibv_device_attr_ex`.
  # :call-seq: max_qp -> Integer
  def max_qp() end
  # From the member `orig_attr.max_qp_init_rd_atom` of `struct ibv_device_attr_ex`.
  # :call-seq: max_qp_init_rd_atom -> Integer
  def max_qp_init_rd_atom() end
  # From the member `orig_attr.max_qp_rd_atom` of `struct ibv_device_attr_ex`.
  # :call-seq: max_qp_rd_atom -> Integer
  def max_qp_rd_atom() end
  # From the member `orig_attr.max_qp_wr` of `struct ibv_device_attr_ex`.
  # :call-seq: max_qp_wr -> Integer
  def max_qp_wr() end
  # From the member `orig_attr.max_raw_ethy_qp` of `struct ibv_device_attr_ex`.
  # :call-seq: max_raw_ethy_qp -> Integer
  def max_raw_ethy_qp() end
  # From the member `orig_attr.max_raw_ipv6_qp` of `struct ibv_device_attr_ex`.
  # :call-seq: max_raw_ipv6_qp -> Integer
  def max_raw_ipv6_qp() end
  # From the member `orig_attr.max_rdd` of `struct ibv_device_attr_ex`.
  # :call-seq: max_rdd -> Integer
  def max_rdd() end
  # From the member `orig_attr.max_res_rd_atom` of `struct ibv_device_attr_ex`.
  # :call-seq: max_res_rd_atom -> Integer
  def max_res_rd_atom() end
  # From the member `tm_caps.max_rndv_hdr_size` of `struct ibv_device_attr_ex`.
  # :call-seq: max_rndv_hdr_size -> Integer
  def max_rndv_hdr_size() end
  # From the member `rss_caps.max_rwq_indirection_table_size` of `struct ibv_device_attr_ex`.
  # :call-seq: max_rwq_indirection_table_size -> Integer
  def max_rwq_indirection_table_size() end
  # From the member `rss_caps.max_rwq_indirection_tables` of `struct ibv_device_attr_ex`.
  # :call-seq: max_rwq_indirection_tables -> Integer
  def max_rwq_indirection_tables() end
  # From the member `orig_attr.max_sge` of `struct ibv_device_attr_ex`.
  # :call-seq: max_sge -> Integer
  def max_sge() end
  # From the member `orig_attr.max_sge_rd` of `struct ibv_device_attr_ex`.
  # :call-seq: max_sge_rd -> Integer
  def max_sge_rd() end
  # From the member `orig_attr.max_srq` of `struct ibv_device_attr_ex`.
  # :call-seq: max_srq -> Integer
  def max_srq() end
  # From the member `orig_attr.max_srq_sge` of `struct ibv_device_attr_ex`.
  # :call-seq: max_srq_sge -> Integer
  def max_srq_sge() end
  # From the member `orig_attr.max_srq_wr` of `struct ibv_device_attr_ex`.
  # :call-seq: max_srq_wr -> Integer
  def max_srq_wr() end
  # From the member `orig_attr.max_total_mcast_qp_attach` of `struct ibv_device_attr_ex`.
  # :call-seq: max_total_mcast_qp_attach -> Integer
  def max_total_mcast_qp_attach() end
  # From the member `tso_caps.max_tso` of `struct ibv_device_attr_ex`.
  # :call-seq: max_tso -> Integer
  def max_tso() end
  # From the member `max_wq_type_rq` of `struct ibv_device_attr_ex`.
  # :call-seq: max_wq_type_rq -> Integer
  def max_wq_type_rq() end
  # The kernel's name for it, such as "mlx5_0".
  # :call-seq: name -> String
  def name() end
  # How it describes itself to the fabric, or nil.
  # :call-seq: node_desc -> String?
  def node_desc() end
  # From the member `orig_attr.node_guid` of `struct ibv_device_attr_ex`.
  # :call-seq: node_guid -> String
  def node_guid() end
  # How many interrupt vectors it has for completions.
  # :call-seq: num_comp_vectors -> Integer?
  def num_comp_vectors() end
  # The NUMA node that it is attached to. Nil where the machine has none, for which the kernel says -1.
  # :call-seq: numa_node -> Integer?
  def numa_node() end
  # From the member `packet_pacing_caps.supported_qpts` of `struct ibv_device_attr_ex`.
  # :call-seq: packet_pacing_supported_qpts -> Array[Symbol]
  def packet_pacing_supported_qpts() end
  # From the member `orig_attr.page_size_cap` of `struct ibv_device_attr_ex`.
  # :call-seq: page_size_cap -> Integer
  def page_size_cap() end
  # Such as "0000:3b:00.0", or nil for a device on no PCI bus.
  # :call-seq: pci_address -> String?
  def pci_address() end
  # From the member `pci_atomic_caps.compare_swap` of `struct ibv_device_attr_ex`.
  # :call-seq: pci_compare_swap -> Array[Symbol]
  def pci_compare_swap() end
  # From the member `pci_atomic_caps.fetch_add` of `struct ibv_device_attr_ex`.
  # :call-seq: pci_fetch_add -> Array[Symbol]
  def pci_fetch_add() end
  # From the member `pci_atomic_caps.swap` of `struct ibv_device_attr_ex`.
  # :call-seq: pci_swap -> Array[Symbol]
  def pci_swap() end
  # From the member `orig_attr.phys_port_cnt` of `struct ibv_device_attr_ex`.
  # :call-seq: phys_port_cnt -> Integer
  def phys_port_cnt() end
  # From the member `phys_port_cnt_ex` of `struct ibv_device_attr_ex`.
  # :call-seq: phys_port_cnt_ex -> Integer
  def phys_port_cnt_ex() end
  # The Port of that number, from 1.
  # :call-seq: port(Integer number) -> Port
  def port() end
  # The ports as they are now.
  # :call-seq: ports -> Array[Port]
  def ports() end
  # From the member `packet_pacing_caps.qp_rate_limit_max` of `struct ibv_device_attr_ex`.
  # :call-seq: qp_rate_limit_max -> Integer
  def qp_rate_limit_max() end
  # From the member `packet_pacing_caps.qp_rate_limit_min` of `struct ibv_device_attr_ex`.
  # :call-seq: qp_rate_limit_min -> Integer
  def qp_rate_limit_min() end
  # From the member `raw_packet_caps` of `struct ibv_device_attr_ex`.
  # :call-seq: raw_packet_caps -> Array[Symbol]
  def raw_packet_caps() end
  # From the member `odp_caps.per_transport_caps.rc_odp_caps` of `struct ibv_device_attr_ex`.
  # :call-seq: rc_odp_caps -> Array[Symbol]
  def rc_odp_caps() end
  # From the member `rss_caps.supported_qpts` of `struct ibv_device_attr_ex`.
  # :call-seq: rss_supported_qpts -> Array[Symbol]
  def rss_supported_qpts() end
  # From the member `rss_caps.rx_hash_fields_mask` of `struct ibv_device_attr_ex`.
  # :call-seq: rx_hash_fields_mask -> Integer
  def rx_hash_fields_mask() end
  # From the member `rss_caps.rx_hash_function` of `struct ibv_device_attr_ex`.
  # :call-seq: rx_hash_function -> Integer
  def rx_hash_function() end
  # From the member `orig_attr.sys_image_guid` of `struct ibv_device_attr_ex`.
  # :call-seq: sys_image_guid -> String
  def sys_image_guid() end
  # From the member `tm_caps.flags` of `struct ibv_device_attr_ex`.
  # :call-seq: tm_flags -> Array[Symbol]
  def tm_flags() end
  # From the member `tm_caps.max_ops` of `struct ibv_device_attr_ex`.
  # :call-seq: tm_max_ops -> Integer
  def tm_max_ops() end
  # From the member `tm_caps.max_sge` of `struct ibv_device_attr_ex`.
  # :call-seq: tm_max_sge -> Integer
  def tm_max_sge() end
  # Its attributes and its ports', with Strings in place of Symbols.
  # :call-seq: to_h -> Hash[Symbol, untyped]
  def to_h() end
  # Its family of protocols, such as :infiniband (which RoCE is too) or :iwarp.
  # :call-seq: transport -> (:infiniband | :iwarp | :usnic | :usnic_udp | :unspecified | :unknown)
  def transport() end
  # From the member `tso_caps.supported_qpts` of `struct ibv_device_attr_ex`.
  # :call-seq: tso_supported_qpts -> Array[Symbol]
  def tso_supported_qpts() end
  # From the member `odp_caps.per_transport_caps.uc_odp_caps` of `struct ibv_device_attr_ex`.
  # :call-seq: uc_odp_caps -> Array[Symbol]
  def uc_odp_caps() end
  # From the member `odp_caps.per_transport_caps.ud_odp_caps` of `struct ibv_device_attr_ex`.
  # :call-seq: ud_odp_caps -> Array[Symbol]
  def ud_odp_caps() end
  # From the member `orig_attr.vendor_id` of `struct ibv_device_attr_ex`.
  # :call-seq: vendor_id -> Integer
  def vendor_id() end
  # From the member `orig_attr.vendor_part_id` of `struct ibv_device_attr_ex`.
  # :call-seq: vendor_part_id -> Integer
  def vendor_part_id() end
  # From the member `xrc_odp_caps` of `struct ibv_device_attr_ex`.
  # :call-seq: xrc_odp_caps -> Array[Symbol]
  def xrc_odp_caps() end
end

# The peer has closed the connection, died or stopped answering.
class RDMA::DisconnectedError < ::RDMA::ConnectionError; end

# The root of every RDMA error.
class RDMA::Error < ::StandardError
  # A `fix` is a sentence that says what to do about it.
  # :call-seq: new(?String? message, ?String? fix)
  def self.new() end
  # The cause and its fix as a Problem, if a fix is known.
  # :call-seq: problem -> Problem?
  def problem() end
end

# This process was forked after a device had been opened.
class RDMA::ForkError < ::RDMA::Error; end

# An entry of a port's GID table: one of the port's addresses.
#
# These names for types are used in signatures, whose notation is RBS:
#
#   type kind = :roce_v2 | :roce_v1 | :ib
class RDMA::Gid
  # :call-seq: ==(untyped other) -> bool
  def ==() end
  # The same as `==`.
  # :call-seq: eql?(untyped other) -> bool
  def eql?() end
  # :call-seq: hash -> Integer
  def hash() end
  # Its place in the port's table, which `gid_index:` takes.
  # :call-seq: index -> Integer
  def index() end
  # :call-seq: inspect -> String
  def inspect() end
  # Whether it stands for an IPv4 address.
  # :call-seq: ipv4? -> bool
  def ipv4?() end
  # Whether it is a link-local address, which crosses no router.
  # :call-seq: link_local? -> bool
  def link_local?() end
  # The network interface that a RoCE address belongs to.
  # :call-seq: netdev -> String?
  def netdev() end
  # Its index, address, type and netdev, ready for JSON.
  # :call-seq: to_h -> Hash[Symbol, Integer | String | nil]
  def to_h() end
  # The address in IPv6 notation.
  # :call-seq: to_s -> String
  def to_s() end
  # :roce_v2, :roce_v1 or :ib.
  # :call-seq: type -> kind
  def type() end
end

# Waits for connections at an address.
class RDMA::Listener
  include ::RDMA::Resource
  # Waits for the next Connection. A client that gives up during the handshake is passed over.
  # :call-seq: accept(?timeout: seconds?) -> Connection
  def accept() end
  # Stops listening. The connections that it has accepted stay open.
  # :call-seq: close -> nil
  def close() end
  # Whether it has been closed.
  # :call-seq: closed? -> bool
  def closed?() end
  # The Addrinfo that it listens at.
  # :call-seq: local_address -> address
  def local_address() end
  # The port that it listens on, which is a free one if 0 was asked for.
  # :call-seq: port -> Integer
  def port() end
end

# Registered memory, and the slice of all of it.
class RDMA::MemoryRegion < ::RDMA::Slice
  include ::RDMA::Resource
  # What adapters may do with it, as Symbols.
  # :call-seq: access -> Array[Symbol]
  def access() end
  # The ProtectionDomain that it is registered in.
  # :call-seq: pd -> ProtectionDomain
  def pd() end
end

# The benchmarks of perftest, as client or server of its programs or of another clverbs.
#
# These names for types are used in signatures, whose notation is RBS:
#
#   type connection = :rc | :uc | :ud
#   type result = Bandwidth | Latency
module RDMA::Perftest
  # Each is named after perftest's program, less its `ib_`.
  TESTS = _
  # Runs `test` as the client of `host`, or without one as a server, and gives its Report. The block is given each
  # result as it comes. Settings lists the `settings`.
  # :call-seq: run(Symbol test, ?String? host, **untyped settings) ?{ (result) -> void } -> Report
  def self.run() end
end

# The result of a bandwidth test for one size.
class RDMA::Perftest::Bandwidth
  # The bytes of perftest's two units.
  MIB = 1048576.0
  # Both directions together. As in perftest, the iterations stay those of one.
  # :call-seq: +(Bandwidth other) -> Bandwidth
  def +() end
  # The rate of the whole run, in bytes a second.
  # :call-seq: average -> Float
  def average() end
  # The size of a message.
  # :call-seq: bytes -> Integer
  def bytes() end
  # The average in Gb/s.
  # :call-seq: gbit_per_second -> Float
  def gbit_per_second() end
  # :call-seq: inspect
  def inspect() end
  # How many messages were counted, on all queue pairs.
  # :call-seq: iterations -> Integer
  def iterations() end
  # Messages a second.
  # :call-seq: message_rate -> Float
  def message_rate() end
  # The average in MiB/s, which perftest calls MB/sec.
  # :call-seq: mib_per_second -> Float
  def mib_per_second() end
  # The best rate, in bytes a second. Nil at an end that only receives, and in a timed run.
  # :call-seq: peak -> Float?
  def peak() end
  # Its figures, under names that have their units.
  # :call-seq: to_h -> options
  def to_h() end
end

# A benchmark could not be set up or finished, or its data arrived wrong.
class RDMA::Perftest::Error < ::RDMA::Error; end

# What one end tells the other of a queue pair.
class RDMA::Perftest::Key < ::Struct
  # The address of the memory that it offers, or 0.
  # :call-seq: address -> Integer
  def address() end
  # The address of the memory that it offers, or 0.
  # :call-seq: address=(Integer value)
  def address=() end
  # Its GID, or nil on a path without a GRH.
  # :call-seq: gid -> String?
  def gid() end
  # Its GID, or nil on a path without a GRH.
  # :call-seq: gid=(String? value)
  def gid=() end
  # The LID of its port.
  # :call-seq: lid -> Integer
  def lid() end
  # The LID of its port.
  # :call-seq: lid=(Integer value)
  def lid=() end
  # How many reads and atomics it takes at a time.
  # :call-seq: outs -> Integer
  def outs() end
  # How many reads and atomics it takes at a time.
  # :call-seq: outs=(Integer value)
  def outs=() end
  # Its first packet sequence number.
  # :call-seq: psn -> Integer
  def psn() end
  # Its first packet sequence number.
  # :call-seq: psn=(Integer value)
  def psn=() end
  # The queue pair's number.
  # :call-seq: qpn -> Integer
  def qpn() end
  # The queue pair's number.
  # :call-seq: qpn=(Integer value)
  def qpn=() end
  # The key to the memory that it offers, or 0.
  # :call-seq: rkey -> Integer
  def rkey() end
  # The key to the memory that it offers, or 0.
  # :call-seq: rkey=(Integer value)
  def rkey=() end
end

# The result of a latency test for one size, in microseconds. For sends and writes that is half a round trip, and
# for reads and atomics a whole one.
class RDMA::Perftest::Latency
  # The mean time.
  # :call-seq: average -> Float
  def average() end
  # The size of a message.
  # :call-seq: bytes -> Integer
  def bytes() end
  # Each time that occurred, to about 0.1%, with how often. The shortest is first.
  # :call-seq: histogram -> Array[[Float, Integer]]
  def histogram() end
  # :call-seq: inspect
  def inspect() end
  # How many messages were counted.
  # :call-seq: iterations -> Integer
  def iterations() end
  # The longest time.
  # :call-seq: max -> Float
  def max() end
  # The shortest time.
  # :call-seq: min -> Float
  def min() end
  # Round trips a second.
  # :call-seq: per_second -> Float
  def per_second() end
  # The shortest time that `percent` of the samples did not exceed.
  # :call-seq: percentile(Numeric percent) -> Float
  def percentile() end
  # The times' standard deviation.
  # :call-seq: stdev -> Float
  def stdev() end
  # Its figures, under names that have their units.
  # :call-seq: to_h -> options
  def to_h() end
  # The median.
  # :call-seq: typical -> Float
  def typical() end
end

# What one end has learnt from a test.
class RDMA::Perftest::Report
  # :call-seq: inspect
  def inspect() end
  # The last of the results: the only one, unless all sizes were measured.
  # :call-seq: result -> result?
  def result() end
  # A Bandwidth or a Latency for each size. The server of a write, read or atomic test measures nothing unless the
  # traffic goes both ways: it has the client's last Bandwidth, and no Latency.
  # :call-seq: results -> Array[result]
  def results() end
  # The Setup that the two ends settled on.
  # :call-seq: setup -> Setup
  def setup() end
  # The test that was run, such as :write_bw.
  # :call-seq: test -> Symbol
  def test() end
  # What `clverbs perftest --json` prints.
  # :call-seq: to_h -> options
  def to_h() end
  # Whether the data was checked. Data that is wrong raises an Error instead.
  # :call-seq: verified? -> bool
  def verified?() end
end

# A test and how to run it, checked, with perftest's defaults filled in. What depends on the device or the peer is
# nil unless it was given: the Setup has it.
class RDMA::Perftest::Settings
  # Each setting has an accessor of its name. One that is wrong, or not for this test, raises ArgumentError.
  # :call-seq: new(Symbol test, **untyped settings)
  def self.new() end
  # The seconds that a server waits for its client. Unset, it waits for ever.
  # :call-seq: accept_timeout -> seconds?
  def accept_timeout() end
  # Whether to measure every size from 2 bytes to 8 MiB.
  # :call-seq: all -> bool
  def all() end
  # The operation of an atomic test (:fetch_add).
  # :call-seq: atomic_type -> (:fetch_add | :compare_swap)?
  def atomic_type() end
  # Whether the test measures bandwidth.
  # :call-seq: bandwidth? -> bool
  def bandwidth?() end
  # Whether the traffic goes both ways at once.
  # :call-seq: bidirectional -> bool
  def bidirectional() end
  # The local address to listen or connect from.
  # :call-seq: bind -> String?
  def bind() end
  # The type of the queue pairs (:rc).
  # :call-seq: connection -> connection
  def connection() end
  # The requests for each completion.
  # :call-seq: cq_mod -> Integer
  def cq_mod() end
  # The device, or its name. Unset, it is the first active one.
  # :call-seq: device -> (Device | String | Symbol)?
  def device() end
  # The seconds to run for, in place of `iters`.
  # :call-seq: duration -> seconds?
  def duration() end
  # Whether to sleep until completions come, in place of polling.
  # :call-seq: events -> bool
  def events() end
  # The index of the GID to use.
  # :call-seq: gid_index -> Integer?
  def gid_index() end
  # The number of the device's port.
  # :call-seq: ib_port -> Integer?
  def ib_port() end
  # The largest message to send inline.
  # :call-seq: inline_size -> Integer?
  def inline_size() end
  # :call-seq: inspect
  def inspect() end
  # The messages for each size and queue pair (1000; for write_bw, 5000).
  # :call-seq: iters -> Integer?
  def iters() end
  # Whether the test measures latency.
  # :call-seq: latency? -> bool
  def latency?() end
  # Whether to run both ends in this process.
  # :call-seq: loopback -> bool
  def loopback() end
  # The seconds at each end of the duration that are not measured (a quarter of it).
  # :call-seq: margin -> seconds?
  def margin() end
  # The MTU in bytes, if it is to be less than the ports'.
  # :call-seq: mtu -> Integer?
  def mtu() end
  # Called with the Setup once the two ends are connected.
  # :call-seq: on_connect -> (Proc | Method)?
  def on_connect() end
  # Called with the port once a server listens.
  # :call-seq: on_listen -> (Proc | Method)?
  def on_listen() end
  # Whether the server has nothing to do but offer its memory.
  # :call-seq: one_sided? -> bool
  def one_sided?() end
  # How many reads or atomics may be under way. Unset, it is the device's limit.
  # :call-seq: outs -> Integer?
  def outs() end
  # Whether the buffers are OpenCL's pinned memory.
  # :call-seq: pinned -> bool
  def pinned() end
  # The port that the two ends meet on (18515). With 0, a server takes a free one.
  # :call-seq: port -> Integer
  def port() end
  # The requests in each post (1).
  # :call-seq: post_list -> Integer
  def post_list() end
  # A request is retried after 4 µs times 2 to this power (14).
  # :call-seq: qp_timeout -> Integer
  def qp_timeout() end
  # The number of queue pairs (1).
  # :call-seq: qps -> Integer
  def qps() end
  # Whether to meet and connect through librdmacm, and not TCP.
  # :call-seq: rdma_cm -> bool
  def rdma_cm() end
  # Whether the ends tell each other their results in Gb/s. Both must have the same.
  # :call-seq: report_gbits -> bool
  def report_gbits() end
  # Whether to run until interrupted, with a result after each `duration`.
  # :call-seq: run_infinitely -> bool
  def run_infinitely() end
  # The size of a receive queue, in a test of sends.
  # :call-seq: rx_depth -> Integer?
  def rx_depth() end
  # The bytes of a message (65536; for latency, 2).
  # :call-seq: size -> Integer?
  def size() end
  # The sizes to measure on a path of that MTU, which a datagram must fit.
  # :call-seq: sizes(Integer mtu) -> Array[Integer]
  def sizes() end
  # The service level (0).
  # :call-seq: sl -> Integer
  def sl() end
  # The traffic class in the GRH (0).
  # :call-seq: tclass -> Integer
  def tclass() end
  # One of Perftest::TESTS.
  # :call-seq: test -> Symbol
  def test() end
  # The seconds after which a silent peer is given up (30).
  # :call-seq: timeout -> seconds
  def timeout() end
  # Every setting, by its name.
  # :call-seq: to_h -> options
  def to_h() end
  # The size of a send queue (128; for latency, 1).
  # :call-seq: tx_depth -> Integer
  def tx_depth() end
  # Whether to receive through a shared queue.
  # :call-seq: use_srq -> bool
  def use_srq() end
  # :send, :write, :read or :atomic.
  # :call-seq: verb -> :send | :write | :read | :atomic
  def verb() end
  # Whether to check the data that arrives, which needs clverbs at both ends.
  # :call-seq: verify -> bool
  def verify() end
end

# What the two ends have settled on.
class RDMA::Perftest::Setup < ::Struct
  # Whether the traffic goes both ways at once.
  # :call-seq: bidirectional -> bool
  def bidirectional() end
  # Whether the traffic goes both ways at once.
  # :call-seq: bidirectional=(bool value)
  def bidirectional=() end
  # The type of the queue pairs.
  # :call-seq: connection -> connection
  def connection() end
  # The type of the queue pairs.
  # :call-seq: connection=(connection value)
  def connection=() end
  # The requests for each completion.
  # :call-seq: cq_mod -> Integer
  def cq_mod() end
  # The requests for each completion.
  # :call-seq: cq_mod=(Integer value)
  def cq_mod=() end
  # The device's name.
  # :call-seq: device -> String
  def device() end
  # The device's name.
  # :call-seq: device=(String value)
  def device=() end
  # The index of the GID, or nil on a path without a GRH.
  # :call-seq: gid_index -> Integer?
  def gid_index() end
  # The index of the GID, or nil on a path without a GRH.
  # :call-seq: gid_index=(Integer? value)
  def gid_index=() end
  # The number of its port.
  # :call-seq: ib_port -> Integer
  def ib_port() end
  # The number of its port.
  # :call-seq: ib_port=(Integer value)
  def ib_port=() end
  # The largest message that is sent inline.
  # :call-seq: inline_size -> Integer
  def inline_size() end
  # The largest message that is sent inline.
  # :call-seq: inline_size=(Integer value)
  def inline_size=() end
  # :call-seq: inspect
  def inspect() end
  # As in Port#link_layer.
  # :call-seq: link_layer -> Symbol
  def link_layer() end
  # As in Port#link_layer.
  # :call-seq: link_layer=(Symbol value)
  def link_layer=() end
  # A Key for each of this end's queue pairs.
  # :call-seq: local -> Array[Key]
  def local() end
  # A Key for each of this end's queue pairs.
  # :call-seq: local=(Array[Key] value)
  def local=() end
  # The path's MTU in bytes.
  # :call-seq: mtu -> Integer
  def mtu() end
  # The path's MTU in bytes.
  # :call-seq: mtu=(Integer value)
  def mtu=() end
  # How many reads or atomics may be under way, in a test of those.
  # :call-seq: outs -> Integer?
  def outs() end
  # How many reads or atomics may be under way, in a test of those.
  # :call-seq: outs=(Integer? value)
  def outs=() end
  # The version of perftest's protocol that the peer gave.
  # :call-seq: peer_version -> String
  def peer_version() end
  # The version of perftest's protocol that the peer gave.
  # :call-seq: peer_version=(String value)
  def peer_version=() end
  # The requests in each post.
  # :call-seq: post_list -> Integer
  def post_list() end
  # The requests in each post.
  # :call-seq: post_list=(Integer value)
  def post_list=() end
  # The number of queue pairs.
  # :call-seq: qps -> Integer
  def qps() end
  # The number of queue pairs.
  # :call-seq: qps=(Integer value)
  def qps=() end
  # Whether librdmacm made the connections.
  # :call-seq: rdma_cm -> bool
  def rdma_cm() end
  # Whether librdmacm made the connections.
  # :call-seq: rdma_cm=(bool value)
  def rdma_cm=() end
  # A Key for each of the peer's queue pairs.
  # :call-seq: remote -> Array[Key]
  def remote() end
  # A Key for each of the peer's queue pairs.
  # :call-seq: remote=(Array[Key] value)
  def remote=() end
  # The size of a receive queue, in a test of sends.
  # :call-seq: rx_depth -> Integer?
  def rx_depth() end
  # The size of a receive queue, in a test of sends.
  # :call-seq: rx_depth=(Integer? value)
  def rx_depth=() end
  # Whether receives go through a shared queue.
  # :call-seq: srq -> bool
  def srq() end
  # Whether receives go through a shared queue.
  # :call-seq: srq=(bool value)
  def srq=() end
  # Its members, with a Hash for each Key.
  # :call-seq: to_h -> options
  def to_h() end
  # As in Device#transport.
  # :call-seq: transport -> Symbol | Integer
  def transport() end
  # As in Device#transport.
  # :call-seq: transport=(Symbol | Integer value)
  def transport=() end
  # The size of a send queue.
  # :call-seq: tx_depth -> Integer
  def tx_depth() end
  # The size of a send queue.
  # :call-seq: tx_depth=(Integer value)
  def tx_depth=() end
end

# This user may not open the device.
class RDMA::PermissionError < ::RDMA::Error; end

# A port of a device. Its attributes are those of the moment when it was listed. Its rate, GIDs and counters are read
# at each call.
class RDMA::Port
  # Whether its state is :active.
  # :call-seq: active? -> bool
  def active?() end
  # From the member `active_mtu` of `struct ibv_port_attr`.
  # :call-seq: active_mtu -> Integer?
  def active_mtu() end
  # From the member `active_speed` of `struct ibv_port_attr`.
  # :call-seq: active_speed -> Float?
  def active_speed() end
  # From the member `active_speed_ex` of `struct ibv_port_attr`.
  # :call-seq: active_speed_ex -> Float?
  def active_speed_ex() end
  # From the member `active_width` of `struct ibv_port_attr`.
  # :call-seq: active_width -> Integer?
  def active_width() end
  # From the member `bad_pkey_cntr` of `struct ibv_port_attr`.
  # :call-seq: bad_pkey_cntr -> Integer
  def bad_pkey_cntr() end
  # The standard counters by name. Those of data count units of 4 bytes.
  # :call-seq: counters -> Hash[Symbol, Integer]
  def counters() end
  # The GID that is most likely to reach a peer.
  # :call-seq: default_gid -> Gid
  def default_gid() end
  # The Device that it belongs to.
  # :call-seq: device -> Device
  def device() end
  # The Gid at an index of the table. Raises an Error, which lists the others, if that is not in use.
  # :call-seq: gid(Integer index) -> Gid
  def gid() end
  # From the member `gid_tbl_len` of `struct ibv_port_attr`.
  # :call-seq: gid_tbl_len -> Integer
  def gid_tbl_len() end
  # The entries of the GID table that are in use.
  # :call-seq: gids -> Array[Gid]
  def gids() end
  # From the member `flags` of `struct ibv_port_attr`.
  # :call-seq: grh_required -> bool
  def grh_required() end
  # From the member `flags` of `struct ibv_port_attr`.
  # :call-seq: grh_required? -> bool
  def grh_required?() end
  # The driver's own counters by name. The `lifespan` among them is a setting.
  # :call-seq: hw_counters -> Hash[Symbol, Integer]
  def hw_counters() end
  # From the member `init_type_reply` of `struct ibv_port_attr`.
  # :call-seq: init_type_reply -> Integer
  def init_type_reply() end
  # :call-seq: inspect -> String
  def inspect() end
  # From the member `lid` of `struct ibv_port_attr`.
  # :call-seq: lid -> Integer
  def lid() end
  # From the member `link_layer` of `struct ibv_port_attr`.
  # :call-seq: link_layer -> (:infiniband | :ethernet | :unknown)
  def link_layer() end
  # From the member `lmc` of `struct ibv_port_attr`.
  # :call-seq: lmc -> Integer
  def lmc() end
  # From the member `max_msg_sz` of `struct ibv_port_attr`.
  # :call-seq: max_msg_sz -> Integer
  def max_msg_sz() end
  # From the member `max_mtu` of `struct ibv_port_attr`.
  # :call-seq: max_mtu -> Integer?
  def max_mtu() end
  # From the member `max_vl_num` of `struct ibv_port_attr`.
  # :call-seq: max_vl_num -> Integer?
  def max_vl_num() end
  # Its number on the device, from 1.
  # :call-seq: number -> Integer
  def number() end
  # From the member `phys_state` of `struct ibv_port_attr`.
  # :call-seq: phys_state -> (:sleep | :polling | :disabled | :training | :link_up | :link_error_recovery | :phy_test | :unknown)
  def phys_state() end
  # From the member `pkey_tbl_len` of `struct ibv_port_attr`.
  # :call-seq: pkey_tbl_len -> Integer
  def pkey_tbl_len() end
  # From the member `port_cap_flags` of `struct ibv_port_attr`.
  # :call-seq: port_cap_flags -> Array[Symbol]
  def port_cap_flags() end
  # From the member `port_cap_flags2` of `struct ibv_port_attr`.
  # :call-seq: port_cap_flags2 -> Array[Symbol]
  def port_cap_flags2() end
  # From the member `qkey_viol_cntr` of `struct ibv_port_attr`.
  # :call-seq: qkey_viol_cntr -> Integer
  def qkey_viol_cntr() end
  # The link's data rate in Gb/s.
  # :call-seq: rate -> Float?
  def rate() end
  # From the member `sm_lid` of `struct ibv_port_attr`.
  # :call-seq: sm_lid -> Integer
  def sm_lid() end
  # From the member `sm_sl` of `struct ibv_port_attr`.
  # :call-seq: sm_sl -> Integer
  def sm_sl() end
  # From the member `state` of `struct ibv_port_attr`.
  # :call-seq: state -> (:nop | :down | :init | :armed | :active | :active_defer | :unknown)
  def state() end
  # From the member `subnet_timeout` of `struct ibv_port_attr`.
  # :call-seq: subnet_timeout -> Integer
  def subnet_timeout() end
  # Its attributes, GIDs and counters, with Strings in place of Symbols.
  # :call-seq: to_h -> Hash[Symbol, untyped]
  def to_h() end
  # :call-seq: to_s -> String
  def to_s() end
end

# What RDMA.probe found at one moment: the devices, and the problems that stand in their way.
class RDMA::Probe
  # What RDMA.probe does. With the name of a `device`, it leaves out the other devices and their problems.
  # :call-seq: run(?String? device) -> Probe
  def self.run() end
  # Whether this process can open a device that has an active port.
  # :call-seq: available? -> bool
  def available?() end
  # The Devices that libibverbs lists, usable or not.
  # :call-seq: devices -> Array[Device]
  def devices() end
  # :call-seq: inspect -> String
  def inspect() end
  # The Problems that were found. There can be some even if RDMA is available.
  # :call-seq: problems -> Array[Problem]
  def problems() end
  # What `clverbs rdma --json` prints.
  # :call-seq: to_h -> { available: bool, devices: Array[Hash[Symbol, untyped]], problems: Array[Hash[Symbol, String?]] }
  def to_h() end
end

# Something that stands in RDMA's way, and what to do about it.
#
# These names for types are used in signatures, whose notation is RBS:
#
#   type kind = :not_built | :no_library | :no_kernel_support | :no_device | :no_device_file | :no_provider | :no_permission | :port_down | :low_memlock | :failure
class RDMA::Problem
  # The name of the device that it concerns, or nil if it concerns the machine.
  # :call-seq: device -> String?
  def device() end
  # What to do about it.
  # :call-seq: fix -> String
  def fix() end
  # :call-seq: inspect -> String
  def inspect() end
  # A Symbol for scripts to tell problems apart by, such as :port_down.
  # :call-seq: kind -> kind
  def kind() end
  # What is wrong.
  # :call-seq: message -> String
  def message() end
  # Its kind, device, message and fix, ready for JSON.
  # :call-seq: to_h -> Hash[Symbol, String?]
  def to_h() end
  # :call-seq: to_s -> String
  def to_s() end
end

# The queue pairs and the memory that may be used together.
class RDMA::ProtectionDomain
  include ::RDMA::Resource
  # Whether it has been closed.
  # :call-seq: closed? -> bool
  def closed?() end
  # The Context that made it.
  # :call-seq: context -> Context
  def context() end
  # The address of a UD queue pair, from its endpoint.
  # :call-seq: create_ah(endpoint endpoint, ?port: Integer?, ?grh: bool?, ?gid_index: Integer?, ?sl: Integer?, ?traffic_class: Integer?, ?flow_label: Integer?, ?hop_limit: Integer?) -> AddressHandle
  def create_ah() end
  # A queue pair of type :rc, :uc or :ud, to which receives can be posted. It needs `cq:`, or `send_cq:` and
  # `recv_cq:`, whose sizes its own queues have by default.
  # :call-seq: create_qp(Symbol type, ?cq: CompletionQueue?, ?send_cq: CompletionQueue?, ?recv_cq: CompletionQueue?, ?srq: SharedReceiveQueue?, ?max_send_wr: Integer?, ?max_recv_wr: Integer?, ?max_send_sge: Integer?, ?max_recv_sge: Integer?, ?max_inline_data: Integer?, ?port: Integer?, ?gid_index: Integer?, ?pkey_index: Integer?, ?qkey: Integer?) -> QueuePair
  def create_qp() end
  # A receive queue for `max_wr` requests, which queue pairs can share.
  # :call-seq: create_srq(Integer max_wr, ?max_sge: Integer?) -> SharedReceiveQueue
  def create_srq() end
  # Registers so many new bytes of zeroes, or OpenCL's pinned memory in place. `access:` is any of :local_write (the
  # default), :remote_write, :remote_read and :remote_atomic.
  # :call-seq: reg_mr(Integer | OpenCL::PinnedMemory memory, ?access: access?) -> MemoryRegion
  def reg_mr() end
end

# A work queue has no room until completions are polled.
class RDMA::QueueFullError < ::RDMA::Error; end

# A send queue and a receive queue.
#
# A request's `local` memory is a Slice, an Array of them, or nil for no bytes. Its completion gives back its `id:`,
# and with `signaled: false` it has none unless it fails. A full queue raises QueueFullError.
class RDMA::QueuePair
  include ::RDMA::Resource
  # Reliable connected, unreliable connected and unreliable datagram.
  TYPES = _
  # What the device gave, which is at least what was asked for.
  # :call-seq: capabilities -> Hash[Symbol, Integer]
  def capabilities() end
  # Whether it has been closed.
  # :call-seq: closed? -> bool
  def closed?() end
  # Makes the queue pair ready to exchange with the one that gave `endpoint`. The options are fields of `ibv_qp_attr`
  # and its path, with `mtu:` in bytes, and all have defaults.
  # :call-seq: connect(endpoint endpoint, ?mtu: Integer?, ?max_rd_atomic: Integer?, ?timeout: Integer?, ?retry_cnt: Integer?, ?rnr_retry: Integer?, ?min_rnr_timer: Integer?, ?grh: bool?, ?gid_index: Integer?, ?sl: Integer?, ?traffic_class: Integer?, ?flow_label: Integer?, ?hop_limit: Integer?) -> self
  def connect() end
  # What a peer needs to connect to this queue pair: a Hash of Integers and Strings.
  # :call-seq: endpoint(?gid_index: Integer?) -> Hash[Symbol, Integer | String]
  def endpoint() end
  # Changes the fields of `ibv_qp_attr` that are given.
  # :call-seq: modify(**untyped attributes) -> self
  def modify() end
  # The ProtectionDomain that made it.
  # :call-seq: pd -> ProtectionDomain
  def pd() end
  # The Port as it was when the queue pair was made.
  # :call-seq: port -> Port
  def port() end
  # Posts WorkRequests in one call to the driver. If clverbs refuses any, none is posted.
  # :call-seq: post(WorkRequest | Array[WorkRequest] batch) -> nil
  def post() end
  # Sets the peer's 64-bit number to `value` if it is `expected`, atomically. The old value lands in `local`.
  # :call-seq: post_compare_swap(local local, remote remote, Integer expected, Integer value, ?id: Integer?, ?signaled: boolish, ?fence: boolish) -> nil
  def post_compare_swap() end
  # Adds `n` to the peer's 64-bit number atomically. The old value lands in the first 8 bytes of `local`.
  # :call-seq: post_fetch_add(local local, remote remote, Integer n, ?id: Integer?, ?signaled: boolish, ?fence: boolish) -> nil
  def post_fetch_add() end
  # Copies the peer's memory to `local`.
  # :call-seq: post_read(local local, remote remote, ?id: Integer?, ?signaled: boolish, ?fence: boolish) -> nil
  def post_read() end
  # Posts room for one message from the peer.
  # :call-seq: post_recv(local local, ?id: Integer?) -> nil
  def post_recv() end
  # Sends a message to the peer's next receive, or a datagram `to:` an AddressHandle. A String must fit inline.
  # :call-seq: post_send(local | String local, ?to: AddressHandle?, ?id: Integer?, ?signaled: boolish, ?fence: boolish, ?inline: boolish, ?imm: Integer?, ?solicited: boolish) -> nil
  def post_send() end
  # Copies `local` to the peer's memory. A String must fit inline. With `imm:`, it takes one of the peer's receives.
  # :call-seq: post_write(local | String local, remote remote, ?id: Integer?, ?signaled: boolish, ?fence: boolish, ?inline: boolish, ?imm: Integer?, ?solicited: boolish) -> nil
  def post_write() end
  # Checks and links WorkRequests once, into a Batch that can be posted again and again.
  # :call-seq: prepare(WorkRequest | Array[WorkRequest] requests) -> Batch
  def prepare() end
  # Its number on the device.
  # :call-seq: qp_num -> Integer
  def qp_num() end
  # The fields of `ibv_qp_attr`.
  # :call-seq: query -> options
  def query() end
  # The CompletionQueue of its receives.
  # :call-seq: recv_cq -> CompletionQueue
  def recv_cq() end
  # Drops all requests, with no completions for them, and makes the queue pair ready to connect again.
  # :call-seq: reset -> self
  def reset() end
  # The CompletionQueue of all its requests but receives.
  # :call-seq: send_cq -> CompletionQueue
  def send_cq() end
  # The SharedReceiveQueue that it receives through, or nil.
  # :call-seq: srq -> SharedReceiveQueue?
  def srq() end
  # Its state now: :reset, :init, :rtr, :rts, :sqd, :sqe or :error.
  # :call-seq: state -> Symbol
  def state() end
  # One of TYPES.
  # :call-seq: type -> Symbol
  def type() end
end

# Memory could not be registered.
class RDMA::RegistrationError < ::RDMA::Error; end

# A range of a peer's memory, with the key to it.
class RDMA::Remote
  # From what `to_h` gave, whether or not that has been through JSON.
  # :call-seq: from(remote value) -> Remote
  def self.from() end
  # From the numbers that a peer has told. Slice#remote gives one for memory of this process.
  # :call-seq: new(address: Integer, size: Integer, rkey: Integer) -> Remote
  def self.new() end
  # :call-seq: ==(untyped other) -> bool
  def ==() end
  # The address of its first byte, in the peer's process.
  # :call-seq: address -> Integer
  def address() end
  # The same as `==`.
  # :call-seq: eql?(untyped other) -> bool
  def eql?() end
  # :call-seq: hash -> Integer
  def hash() end
  # :call-seq: inspect -> String
  def inspect() end
  # The key to the peer's region.
  # :call-seq: rkey -> Integer
  def rkey() end
  # Its size in bytes.
  # :call-seq: size -> Integer
  def size() end
  # A part of it. One that lies outside it raises RangeError.
  # :call-seq: slice(Integer offset, Integer size) -> Remote
  def slice() end
  # What Remote.from reads back.
  # :call-seq: to_h -> { address: Integer, size: Integer, rkey: Integer }
  def to_h() end
  # The JSON of `to_h`, to send to a peer.
  # :call-seq: to_json(*untyped) -> String
  def to_json() end
end

# What can be closed. Each has `closed?` too, and raises ClosedError if it is used afterwards.
module RDMA::Resource
  # Gives the resource up. It goes once nothing that was made from it, and no request, uses it any more.
  # :call-seq: close -> nil
  def close() end
  # :call-seq: inspect -> String
  def inspect() end
end

# Receives that any of several queue pairs may use.
class RDMA::SharedReceiveQueue
  include ::RDMA::Resource
  # Whether it has been closed.
  # :call-seq: closed? -> bool
  def closed?() end
  # Asks for one :srq_limit_reached event, when fewer than `count` receives are left.
  # :call-seq: limit=(Integer count)
  def limit=() end
  # How many receives it holds, which is at least what was asked for.
  # :call-seq: max_wr -> Integer
  def max_wr() end
  # The ProtectionDomain that made it.
  # :call-seq: pd -> ProtectionDomain
  def pd() end
  # Posts receives, made by WorkRequest.recv, in one call to the driver.
  # :call-seq: post(WorkRequest | Array[WorkRequest] batch) -> nil
  def post() end
  # Posts room for one message to any of its queue pairs.
  # :call-seq: post_recv(local local, ?id: Integer?) -> nil
  def post_recv() end
end

# A range of registered memory.
class RDMA::Slice
  # The address of its first byte.
  # :call-seq: address -> Integer
  def address() end
  # Whether its region has been closed.
  # :call-seq: closed? -> bool
  def closed?() end
  # :call-seq: inspect -> String
  def inspect() end
  # The key with which the local adapter reaches it.
  # :call-seq: lkey -> Integer
  def lkey() end
  # A binary String of `size` bytes from `offset:`, or of all the rest.
  # :call-seq: read(?Integer? size, ?offset: Integer?) -> String
  def read() end
  # What a peer needs to reach it.
  # :call-seq: remote -> Remote
  def remote() end
  # The key with which a peer reaches it.
  # :call-seq: rkey -> Integer
  def rkey() end
  # Its size in bytes.
  # :call-seq: size -> Integer
  def size() end
  # A part of it, with no copy. One that lies outside it raises RangeError.
  # :call-seq: slice(Integer offset, Integer size) -> Slice
  def slice() end
  # Copies a String's bytes to `offset:`.
  # :call-seq: write(String data, ?offset: Integer?) -> self
  def write() end
end

# A wait ran out of time.
class RDMA::TimeoutError < ::RDMA::Error; end

# The gem, the machine's libraries or its kernel have no RDMA support, or there is no such device.
class RDMA::UnavailableError < ::RDMA::Error; end

# A request to post in batches, as often as wanted. It is made with the arguments of a QueuePair's `post_` method.
class RDMA::WorkRequest
  # The request that QueuePair#post_compare_swap would post.
  # :call-seq: compare_swap(local local, remote remote, Integer expected, Integer value, ?id: Integer?, ?signaled: boolish, ?fence: boolish) -> WorkRequest
  def self.compare_swap() end
  # The request that QueuePair#post_fetch_add would post.
  # :call-seq: fetch_add(local local, remote remote, Integer n, ?id: Integer?, ?signaled: boolish, ?fence: boolish) -> WorkRequest
  def self.fetch_add() end
  # The request that QueuePair#post_read would post.
  # :call-seq: read(local local, remote remote, ?id: Integer?, ?signaled: boolish, ?fence: boolish) -> WorkRequest
  def self.read() end
  # The request that QueuePair#post_recv would post.
  # :call-seq: recv(local local, ?id: Integer?) -> WorkRequest
  def self.recv() end
  # The request that QueuePair#post_send would post.
  # :call-seq: send(local | String local, ?to: AddressHandle?, ?id: Integer?, ?signaled: boolish, ?fence: boolish, ?inline: boolish, ?imm: Integer?, ?solicited: boolish) -> WorkRequest
  def self.send() end
  # The request that QueuePair#post_write would post.
  # :call-seq: write(local | String local, remote remote, ?id: Integer?, ?signaled: boolish, ?fence: boolish, ?inline: boolish, ?imm: Integer?, ?solicited: boolish) -> WorkRequest
  def self.write() end
  # :call-seq: inspect -> String
  def inspect() end
  # What it does, such as :write.
  # :call-seq: opcode -> Symbol
  def opcode() end
  # The bytes of its local memory.
  # :call-seq: size -> Integer
  def size() end
end
