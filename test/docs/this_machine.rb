# frozen_string_literal: true

require "clverbs"
require "socket"

module Docs
  # Keeps an example from reaching any other machine. A name is refused as it stands, without a look-up.
  module ThisMachine
    ADDRESSES = [nil, "0.0.0.0", "::", *Socket.ip_address_list.map(&:ip_address)].freeze

    # Has +methods+ check their argument at +place+.
    def self.guard(owner, *methods, place: 0)
      owner.prepend(Module.new do
        methods.each do |name|
          define_method(name) do |*arguments, **options, &block|
            host = arguments[place]
            abort "#{host} is not an address of this machine" if host.is_a?(String) && !ADDRESSES.include?(host)
            super(*arguments, **options, &block)
          end
        end
      end)
    end

    guard TCPSocket, :initialize
    guard Socket.singleton_class, :tcp, :getaddrinfo
    guard Addrinfo.singleton_class, :getaddrinfo, :ip, :tcp, :udp
    guard RDMA.singleton_class, :connect, :listen
  end
end
