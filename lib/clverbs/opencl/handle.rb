# frozen_string_literal: true

module OpenCL
  # What all of a driver's objects have in common. The extension gives each `release`, `released?` and `address`.
  module Handle
    def self.included(base) = base.extend(InfoTables) # :nodoc:

    # Every property that the object has, by the name of its accessor.
    def info
      self.class.properties.slice(:plain, :image, :pipe).values.flatten.each_with_object({}) do |row, info|
        info[row.name] = public_send(row.name)
      rescue Error => e
        # Drivers refuse what does not apply under all manner of codes. Errors of use have none.
        raise unless e.code
      end
    end

    # The platform that it belongs to.
    def platform = context.platform

    # Whether the devices that it concerns all have the extension `name`.
    def extension?(name) = context.devices.all? { |device| device.extension?(name) }

    # The address of a released object may have gone to another.
    def ==(other)
      equal?(other) || (other.instance_of?(self.class) && address == other.address && !released? && !other.released?)
    end
    alias eql? ==

    def hash = address.hash

    # The driver's own answer to a question, whatever the version.
    def query_bytes(id) = native_query(id) # :nodoc:

    def inspect
      "#<#{self.class.name}: #{released? ? "released" : inspect_summary}>"
    rescue Error => e
      "#<#{self.class.name}: #{e.name}>"
    end

    private

    def register_destructor(options, block)
      Dispatcher.register(Dispatcher.destructor_handler(address, options, block)) { |token| native_on_destroy(token) }
      self
    end

    def read_plain(row) = row.read(self) { |id| query_bytes(id) }

    # The number in a text such as "OpenCL 3.0 CUDA".
    def number_in(text) = text[/\d+\.\d+/].to_f
  end
end
