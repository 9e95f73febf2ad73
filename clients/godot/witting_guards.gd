## For Godot 4.2 or later: guards who hunt a player through a level. Start `witting serve` first.
## Written against Godot's documentation and parsed by gdtoolkit; it has NOT been run in the engine.
## Godot's axes are Witting's, so positions need no converting.
extends Node3D

const BUFFER_BYTES := 32_000_000

@export var url := "ws://127.0.0.1:7878/"
## One mesh of the floors and walls.
@export var level: MeshInstance3D
## Each has its origin at its feet, and a name of its own.
@export var player: Node3D
@export var guards: Array[Node3D]

var _socket := WebSocketPeer.new()
var _greeted := false
var _opened := false
var _waiting := true
var _seconds := 0.0
var _intents := {"names": []}


func _ready() -> void:
	# The socket has to be polled even while the game is paused, or the server hangs up.
	# Children inherit this mode, so keep the player and the guards elsewhere in the tree.
	process_mode = Node.PROCESS_MODE_ALWAYS
	_socket.outbound_buffer_size = BUFFER_BYTES
	_socket.inbound_buffer_size = BUFFER_BYTES
	if _socket.connect_to_url(url) != OK:
		_stop("%s is not an address to connect to." % url)


func _physics_process(delta: float) -> void:
	_socket.poll()
	if _socket.get_ready_state() == WebSocketPeer.STATE_CLOSED:
		_stop("No connection to %s. Is `witting serve` running?" % url)
	if _socket.get_ready_state() != WebSocketPeer.STATE_OPEN:
		return
	if not _greeted:
		_greeted = true
		_open()
	while _socket.get_available_packet_count() > 0:
		_receive(JSON.parse_string(_socket.get_packet().get_string_from_utf8()))
	if get_tree().paused:
		return
	_follow_intents(delta)
	_seconds = minf(_seconds + delta, 0.5)
	if not _waiting:
		_send_frame()


func _open() -> void:
	var vertices := []
	for corner in level.mesh.get_faces():
		vertices.append_array(_listed(level.to_global(corner)))
	var cast := {String(player.name): {"at": _listed(player.global_position), "tags": ["intruder"]}}
	for guard in guards:
		cast[String(guard.name)] = {"at": _listed(guard.global_position), "mind": "guard", "speed": 3}
	var mesh := {"vertices": vertices, "triangles": range(level.mesh.get_faces().size())}
	_send({"type": "open", "protocol": 1, "level": mesh, "scenario": {"cast": cast}})


func _send_frame() -> void:
	var poses := {"names": [], "at": [], "facing": []}
	for body: Node3D in guards + [player]:
		var forward := -body.global_basis.z
		poses["names"].append(String(body.name))
		poses["at"].append(_listed(body.global_position))
		poses["facing"].append(rad_to_deg(atan2(forward.z, forward.x)))
	_send({"type": "frame", "dt": _seconds, "poses": poses})
	_seconds = 0.0
	_waiting = true


func _receive(reply: Dictionary) -> void:
	match reply["type"]:
		"opened":
			_opened = true
			_waiting = false
		"frame":
			_waiting = false
			_intents = reply["intents"]
			for words in reply.get("errors", []):
				push_warning(words)
			for event in reply["events"]:
				if event["kind"] == "searching":
					_send({"type": "ask", "id": 1, "what": "why", "name": event["character"]})
		"answer":
			print(reply["text"])
		"error":
			push_error(reply["message"])
			# Only questions have an id, so this was the opening or a frame.
			if not reply.has("id"):
				_waiting = not _opened


func _follow_intents(delta: float) -> void:
	for guard in guards:
		var row: int = _intents["names"].find(String(guard.name))
		if row < 0:
			continue
		var next: Array = _intents["next"][row]
		if next[0] != null:
			var goal := Vector3(next[0], next[1], next[2])
			var stride: float = _intents["speed"][row] * delta
			guard.global_position = guard.global_position.move_toward(goal, stride)
		if _intents["facing"][row] != null:
			var angle := deg_to_rad(_intents["facing"][row])
			guard.look_at(guard.global_position + Vector3(cos(angle), 0, sin(angle)))


func _send(message: Dictionary) -> void:
	# Keys are sorted by default, and the order of a cast matters.
	if _socket.send_text(JSON.stringify(message, "", false)) != OK:
		_stop("A message could not be sent. The level may be too large.")


func _stop(words: String) -> void:
	push_error(words)
	set_physics_process(false)


func _listed(point: Vector3) -> Array:
	return [point.x, point.y, point.z]
