# frozen_string_literal: true

module RDMA
  # What can be closed. Each has `closed?` too, and raises ClosedError if it is used afterwards.
  module Resource
    # Gives the resource up. It goes once nothing that was made from it, and no request, uses it any more.
    def close = native_close

    def inspect
      "#<#{[self.class, closed? ? "closed" : summary].compact.join(" ")}>"
    end

    private

    def summary = nil

    # Gives Ruby's half of a resource that the extension has just made what it needs.
    def adopt(child, *arguments) = child.tap { child.__send__(:initialize, *arguments) }
  end
end
