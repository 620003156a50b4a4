# frozen_string_literal: true

require_relative "errors"

# The verbs and the connections. The extension defines its half of their classes only now, so that they load on first
# use.
module RDMA
  Native.define_verbs
end

require_relative "verbs/deadline"
require_relative "verbs/resource"
require_relative "verbs/access"
require_relative "verbs/context"
require_relative "verbs/async_event"
require_relative "verbs/protection_domain"
require_relative "verbs/memory"
require_relative "verbs/remote"
require_relative "verbs/status"
require_relative "verbs/completion"
require_relative "verbs/completion_queue"
require_relative "verbs/completion_channel"
require_relative "verbs/attributes"
require_relative "verbs/limits"
require_relative "verbs/sizing"
require_relative "verbs/path"
require_relative "verbs/address_handle"
require_relative "verbs/shared_receive_queue"
require_relative "verbs/queue_pair"
require_relative "verbs/connecting"
require_relative "verbs/work_request"
require_relative "verbs/traffic"
require_relative "connection/cm_id"
require_relative "connection/handshake"
require_relative "connection/cm_loopback"
require_relative "connection/credits"
require_relative "connection/transport"
require_relative "connection/receiver"
require_relative "connection/sender"
require_relative "connection/connection"
require_relative "connection/listener"
